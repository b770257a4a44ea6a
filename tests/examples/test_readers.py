"""The examples read files as people save them, or say what is wrong."""

import pytest

RATINGS = [("7", "Amélie", 4.5), ("#8", "Up", 3.0)]


@pytest.fixture
def file(tmp_path):
    def write(text, encoding="utf-8"):
        path = tmp_path / "file"
        path.write_bytes(text.encode(encoding))
        return path

    return write


@pytest.mark.parametrize("separator", [",", "\t", ";", "::", "|", ", ", "  "])
@pytest.mark.parametrize("header", ["", "userId,movieId,rating,timestamp\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_ratings_are_read_in_every_dialect(example, file, separator, header, encoding):
    text = (header + "7,Amélie,4.5,964982703\r\n#8,Up,3,964982224\r\n").replace(",", separator)
    assert example("recommender").read_ratings(file(text, encoding)) == RATINGS


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\nKunde;Film;Note\n7;Amélie;4,5\n#8;Up;3\n;;\n",
        "My films,,\n\n# exported in May\nwho,what,stars\n7,Amélie,4.5\n\n#8,Up,3",
        ",Book-Rating,ISBN,User-ID\n0,4.5,Amélie,7\n1,3,Up,#8\n",
        'user,item,rating,review\n"7","Amélie","4,5","Sweet,\nand odd"\n#8,Up,3,Fine\n',
        "7,Amélie,4.5,\r#8,Up,3,\r",
    ],
)
def test_ratings_are_read_from_untidy_files(example, file, text):
    assert example("recommender").read_ratings(file(text)) == RATINGS


def test_columns_can_be_named_by_their_places(example, file):
    path = file("a,b,c,d\n4.5,x,Amélie,7\n3,y,Up,#8\n")
    assert example("recommender").read_ratings(path, [3, 2, 0]) == RATINGS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "found nothing"),
        ("1,2\n3,4\n", "found '3,4'"),
        ("user,item,rating\n", "two ratings or more, not 0"),
        ("1,2,3\n\n1,3,good\n", "line 3: the rating 'good' is not a number"),
        ("1,2,nan\n1,3,4\n", "line 1: the rating 'nan'"),
        ("1,2,3\n1,3,4\n1,4\n", "line 3 has 2 fields, not 3"),
        ("1,2,3\n1,3,4,5\n", "line 2 has 4 fields, not 3"),
        ("1,2,3\n,3,4\n", "line 2 has no user"),
        ('1,2,3,"odd\n1,3,4,fine\n', "line 1 has a stray quote"),
        ("a,b,c,d\n1,2,3,4\n", "--columns"),
        ("PK\3\4\0\0", "not a text file"),
    ],
)
def test_bad_ratings_are_explained(example, file, text, message):
    with pytest.raises(ValueError, match=message):
        example("recommender").read_ratings(file(text))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_text_is_read_in_common_encodings(example, file, encoding):
    path = file("Café au lait,\r\nau café du coin.", encoding)
    assert example("lstm_text").read_text(path) == "Café au lait,\nau café du coin."


@pytest.mark.parametrize(("text", "message"), [("Hi", "too few"), ("\0" * 99, "not plain text")])
def test_unusable_text_is_explained(example, file, text, message):
    with pytest.raises(ValueError, match=message):
        example("lstm_text").read_text(file(text))
