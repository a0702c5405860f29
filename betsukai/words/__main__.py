"""Bring our catalogues up to date with the messages: python -m betsukai.words"""

from pathlib import Path

from betsukai.words.gathering import catalogue_for, messages
from betsukai.words.language import built_in, language_of
from betsukai.words.step_catalogue import step_messages

if __name__ == "__main__":
    for code in built_in()[1:]:
        known, path = language_of(code), Path(__file__).with_name(f"{code}.po")
        path.write_bytes(catalogue_for(code, known, step_messages()))
        wanted = {*(one for one, *_ in messages()), *step_messages()}
        print(f"{path}: {len(wanted - known.forms.keys())} to translate")
