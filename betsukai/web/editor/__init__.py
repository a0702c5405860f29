"""The setter's editor: a page in the browser, and the local server that checks its drafts."""
