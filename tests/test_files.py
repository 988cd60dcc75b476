import pytest

from journal import Refusal, files


@pytest.mark.parametrize(
    ("names", "page", "language"),
    [
        ("Muñoz;12\nJoão", "cp1252", "en"),
        ("Иван Петров", "cp1251", "en"),
        ("Győző", "cp852", "hu"),
        ("Hélène", "mac-roman", "fr"),
        ("Hé, René", "cp1252", "fr"),
    ],
)
def test_a_detected_code_page_is_named(names, page, language):
    text = f"name;hp\n{names}"
    assert files.decode(text.encode(page), "f", language) == files.Text(text, page)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(
    "text", ["", "name;hp\nAnna;12\n", "BMW-s Győző;12\n", "a\n" * 200_000 + "ő"], ids=len
)
def test_unicode_needs_no_remark(text, encoding):
    assert files.decode(text.encode(encoding), "f") == files.Text(text)


def test_the_padding_at_the_end_of_a_file_is_dropped():
    assert files.decode("Győző\r\n\x1a\0\0".encode("cp1250"), "f", "hu").text == "Győző\n"


@pytest.mark.parametrize("encoding", files.ENCODINGS)
def test_a_chosen_encoding_is_taken_without_remark(encoding):
    assert files.decode("«a»".encode(encoding), "f", "hu", encoding) == files.Text("«a»")


def test_an_unknown_encoding_is_refused_with_the_choices():
    with pytest.raises(Refusal, match="cp1251"):
        files.decode(b"a", "f", "en", "rot13")


@pytest.mark.parametrize(
    ("names", "page", "language"),
    [
        ("Hélène François Maëlle Agnès", "cp1252", "en"),
        ("Hélène François Maëlle Agnès", "cp1252", "fr"),
        ("Győző Tünde Benő Ágnes", "cp1250", "en"),
        ("Győző François", "cp1250", "hu"),
    ],
)
def test_the_names_of_a_roster_decide_its_code_page(names, page, language):
    text = "name;hp\n" + "".join(f"{name};12\n" for name in names.split())
    assert files.decode(text.encode(page), "f", language).text == text
