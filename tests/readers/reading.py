"""Reading a file's content in one call, and writing small PDF files."""

from dataclasses import dataclass

from lexweave.corpus.document import Tagged
from lexweave.corpus.tags import OPENING, TAGS
from lexweave.readers.options import ReadOptions
from lexweave.readers.read import read
from lexweave.readers.report import Report
from lexweave.readers.sources import find_sources


@dataclass
class Result:
    items: list
    report: Report

    @property
    def documents(self):
        return [d for item in self.items for d in (item.documents if isinstance(item, Tagged) else [item])]

    @property
    def texts(self):
        return [document.text for document in self.documents]

    @property
    def paragraphs(self):
        return "\n".join(self.texts).split("\n")

    def column(self, name):
        values = [value for item in self.items for value in item.tokens[name]]
        return [TAGS[value] for value in values] if name == "tag" else values

    @property
    def written(self):
        """The sentences of tagged input, as evidence would show them."""
        pairs = zip(self.column("before"), self.column("form"), strict=True)
        return "".join("\n" + form if before == OPENING else " " * before + form for before, form in pairs).split("\n")[
            1:
        ]


def read_path(path, **options):
    """Everything at a path, with the report on its last file."""
    items = []
    for source in find_sources([path]):
        items += read(source, ReadOptions(**options), report := Report())
    return Result(items, report)


def pdf(pages, trailer=""):
    """A PDF whose pages are lists of (x, y, text), in 10 point Courier, with y counted from the top."""
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Count {len(pages)} /Kids [{kids}] /MediaBox [0 0 600 800] >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >>",
    ]
    for page in pages:
        content = "\n".join(
            f"BT /F 10 Tf {x} {800 - y} Td <{text.encode('cp1252').hex()}> Tj ET" for x, y, text in page
        )
        objects += [
            f"<< /Type /Page /Parent 2 0 R /Contents {len(objects) + 2} 0 R /Resources << /Font << /F 3 0 R >> >> >>",
            f"<< /Length {len(content)} >>\nstream\n{content}\nendstream",
        ]
    text, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    size = len(objects) + 1
    ending = (
        f"xref\n0 {size}\n{table}trailer\n<< /Size {size} /Root 1 0 R {trailer} >>\nstartxref\n{len(text)}\n%%EOF\n"
    )
    return (text + ending).encode()
