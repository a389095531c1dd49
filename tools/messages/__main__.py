"""python -m tools.messages [CODE...]: bring the catalogues up to date, begin any new one, and list what each lacks."""

import sys

from babel import Locale, UnknownLocaleError

from blooms_learn.language import on_offer
from tools.messages import catalogues
from tools.messages.checking import faults_in
from tools.messages.finding import template

if __name__ == "__main__":
    try:
        codes = [str(Locale.parse(code.replace("-", "_"))) for code in sys.argv[1:] or on_offer()[1:]]
    except (UnknownLocaleError, ValueError) as error:
        sys.exit(f"That is not a language's code, such as fr or pt_BR ({error}).")
    messages, faults = template(), list[str]()
    for code in codes:
        (catalogue := catalogues.load(code)).update(messages, no_fuzzy_matching=True, update_creation_date=False)
        catalogues.save(code, catalogue)
        faults += (f"{code}: {fault}" for fault in faults_in(catalogue, messages))
    sys.exit("\n".join(faults) or None)
