"""The codes that puzz.link's URLs and Tatham's game ids are made of."""
