"""What is still Japanese in an export."""

from meisho.formats.document import Leftover
from meisho.formats.opening import open_document


def find_leftovers(name: str, exported: bytes) -> list[Leftover]:
    """Found by reading the export again, so that the list says what the file holds, not what was meant."""
    # A translator may have emptied the only sentence, and an empty file would be refused.
    if not exported.removeprefix("\ufeff".encode()).strip():
        return []
    document = open_document(name, exported)
    return [*(Leftover(segment.text, segment.place) for segment in document.segments), *document.left_alone]
