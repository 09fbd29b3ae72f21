import bz2
import gzip
import io
import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from flipteach.datasets.tables._numbers import parse_number
from flipteach.datasets.tables._table import read_table
from flipteach.datasets.tables._text import read_text

PLAIN = "größe,income,sick\n1.5,12000,yes\n-0.25,3400.5,no\n170,980,yes\n"
GERMAN = "größe;income;sick\n1,5;12.000;yes\n-0,25;3.400,5;no\n170;980;yes\n"
X, Y = [[1.5, 12000], [-0.25, 3400.5], [170, 980]], [1, -1, 1]


@pytest.fixture
def read(tmp_path):
    def read(content, label="sick", name="mine.csv", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, label, **options)

    return read


SAME_TABLE = {
    "plain": PLAIN,
    "decimal commas": GERMAN,
    "semicolons": PLAIN.replace(",", ";"),
    "tabs": PLAIN.replace(",", "\t"),
    "bars": PLAIN.replace(",", " | "),
    "spaces": PLAIN.replace(",", "   "),
    "windows line ends": PLAIN.replace("\n", "\r\n"),
    "doubled line ends": PLAIN.replace("\n", "\r\r\n"),
    "old mac line ends": PLAIN.replace("\n", "\r"),
    "utf-8 mark": PLAIN.encode("utf-8-sig"),
    "utf-16": PLAIN.encode("utf-16"),
    "utf-16 unmarked": PLAIN.encode("utf-16-be"),
    "utf-32": PLAIN.encode("utf-32"),
    "western code page": GERMAN.encode("cp1252"),
    "separator line": f"sep=;\n{GERMAN}",
    "title": f'Who is "sick", and why;;\n;;\n{GERMAN}',
    "title that is the label": f"sick,,\n\n{PLAIN}",
    "empty rows": PLAIN.replace("\n", "\n,,\n\n"),
    "empty columns": "".join(f",{line},,\n" for line in PLAIN.splitlines()),
    "repeated header": PLAIN.replace("170", "größe,income,sick\n170"),
    "quotes": 'a, "b,\nc" ,"sick"\n"1.5","12,000",yes\n-0.25,"3,400.5",no\n170,980,yes',
    "quoted commas": 'a,b,sick\n"1,5",12000,yes\n"-0,25","3400,5",no\n170,980,yes',
    "case": PLAIN.replace("sick", " Sick ").replace("yes", "YES ", 1),
    "full width": PLAIN.replace("1.5", "１．５").replace("yes", "ｙｅｓ", 1),
    "trailing minus": PLAIN.replace("-0.25", "0.25-"),
    "markdown": "```\n| a | b | sick |\n|--:|---|:---|\n"
    + "".join(f"|{line.replace(',', '|')}|\n" for line in PLAIN.splitlines()[1:])
    + "```",
    "label among its values": PLAIN.replace("yes", "sick"),
}


@pytest.mark.parametrize("content", SAME_TABLE.values(), ids=SAME_TABLE)
def test_every_way_to_save_a_table_gives_the_same_numbers(read, content):
    table = read(content)
    assert_array_equal(table.X, X)
    assert_array_equal(table.y, Y)


@pytest.mark.parametrize(
    ("text", "decimal", "value"),
    [
        ("1,234", ".", 1234),
        ("1,234", ",", 1.234),
        ("1\u202f234\u202f567,5", ",", 1234567.5),
        ("1'234.5", ".", 1234.5),
        ("−1,5E-03", ",", -0.0015),
        ("+.5", ".", 0.5),
        ("12.5%", ".", 0.125),
        ("-$1,200", ".", -1200),
        ("($3.50)", ".", -3.5),
        ("$   (1,203.50)", ".", -1203.5),
        ("$   3.50", ".", 3.5),
        ("3,50\u00a0€", ",", 3.5),
        *[
            (text, ".", None)
            for text in ["0,123", "1,23", "1,234 567", "1_000", "10²", "1e999", "inf"]
        ],
        *[(text, ",", None) for text in ["1.2.2024", "(-3)", "$5%", "-", "", "1 2"]],
        *[(text, ".", None) for text in ["-1-", "1-2", "--"]],
    ],
)
def test_numbers(text, decimal, value):
    assert (parse_number(text, decimal) or [None])[0] == value


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_printed_numbers_come_back_exactly(value):
    for text in (repr(value), f"{value:,}"):
        assert parse_number(text, ".") == (value, "")
        assert parse_number(text.translate(str.maketrans(".,", ",.")), ",")[0] == value


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a;sick\n7;no\n1.234;yes", r"row 3, column 'a'\) could be 1.234 or 1234"),
        ('a,sick\n"1,234",no\n7,yes', r"row 2.*could be 1234 or 1.234. Give --decimal"),
        ("a;sick\n1.5;no\n2,5;yes", r"row 2.*decimal point, but '2,5' \(row 3"),
        ("a,sick\n12%,no\n12,yes", "row 2.*row 3.*different units"),
        (PLAIN.replace("170", "17O"), r"'17O' \(row 4, column 'größe'\) is not a"),
        ("Title\n\n" + PLAIN.replace("170", "NA"), "row 6 has no value.*'NA' counts"),
        (PLAIN + "171.25,16380.5,\n", "row 5 has no value in column 'sick'"),
        (PLAIN.replace("1.5", "1,5"), r"row 2 has 4 cells, but the header \(row 1\)"),
        ("a,sick\n1,sick,x\n2,no,x\n", "row 2 has 3 cells"),
        (PLAIN.replace("no", '"no'), "row 3 has a stray or unclosed quote"),
        (PLAIN + "1,2,no\n1,2,yse\n", r"'yse' \(row 6.*3 labels.*--positive"),
        (PLAIN.replace("no", "yes"), "only one class: 3 x 'yes'"),
        (",a,sick\n0,5,sick\n1,6,no", "column 1 has no name.*--ignore unnamed-1"),
        ("a,full name,sick\n1,Al,no\n2,Bo,yes", "'Al' .*--ignore: 'full name'"),
        ("a,b,sick\n1,,no\n2,,yes", "column 'b' is empty"),
        ("a,sick,sick\n1,no,no\n2,yes,no", "2 columns are named 'sick'"),
        (
            GERMAN.replace("sick", "ill").replace(",", ""),
            "has 'größe', 'income', 'ill'",
        ),
        (GERMAN.replace("sick", "ill"), "has 'größe', 'income', 'ill'"),
        ("a,is sick\n1,no\n2,yes", "no column is named 'sick'. Row 1 has 'a', 'is s"),
        ("a,sick\n", "no rows under the header"),
        (PLAIN.replace("170", "#DIV/0!"), "row 4 has no value.*--drop-incomplete"),
        (PLAIN + "Total,16380.5\n", "row 5 has no value.*totals"),
        ("word\n", "no row of two or more cells"),
        ("\n", "the file is empty"),
        (b"PK\x03\x04...", "workbook"),
        (gzip.compress(PLAIN.encode()), "gzip"),
        (bz2.compress(PLAIN.encode()), "bzip2"),
        (pickle.dumps(X), "pickle"),
        ("% A note\n\n@RELATION r\n@attribute sick {no,yes}\n@data\nno", "ARFF"),
        ('[\n {"a": 1, "sick": "no"}]', "JSON"),
        ('<table border="1">', "HTML"),
        (b"a,sick\n\x81\x00", "not text"),
    ],
)
def test_what_is_ambiguous_or_wrong_is_named(read, content, message):
    with pytest.raises(ValueError, match=rf"mine\.csv: .*{message}"):
        read(content)


def test_the_decimal_mark_can_be_given(read):
    content = "a;sick\n7;no\n1.234;yes"
    assert_array_equal(read(content, decimal=".").X, [[7], [1.234]])
    assert_array_equal(read(content, decimal=",").X, [[7], [1234]])
    assert_array_equal(read(content.replace(";", ",")).X, [[7], [1.234]])


def test_columns_can_be_encoded_or_left_out_and_rows_dropped(read):
    table = read(
        ",colour,a,sick\n0,red,1,yes\n1,blue,?,no\n2,Red,3,no\n3,,4,maybe\n",
        categorical=["Colour"],
        ignore=["unnamed-1"],
        positive="No",
        drop_incomplete=True,
    )
    assert_array_equal(table.X, [[0, 1, 1], [0, 1, 3], [1, 0, 4]])
    assert_array_equal(table.y, [-1, 1, -1])
    assert table.account == [
        "mine.csv: 3 rows, 3 features; 1 x 'yes', 1 x 'no', 1 x 'maybe'; the positive "
        "class is 'no'.",
        "Row 2 is read as 'a' = 1.",
        "Categories of 'colour': 2 x 'red', 1 x ''.",
        "Rows dropped for a missing value: 1, with 1 x '?' in column 'a'. If one of "
        "those is a real value, rename it.",
        "Warning: in column 'colour', 'red' and 'Red' are read as the same. If they "
        "differ, give --keep-spellings.",
    ]


@pytest.mark.parametrize(
    ("labels", "positive", "y"),
    [
        ("0 1 1.0 0,00", None, [-1, 1, 1, -1]),
        ("0 1 1.0 2", "+1", [-1, 1, 1, -1]),
        ("-1 +1 −1", None, [-1, 1, -1]),
        ("1.000e+01 9.000e+00 10.0000", None, [1, -1, 1]),
        ("5.00e-01 -1.00e+00 -1", "0.5", [1, -1, -1]),
        ("9 10", None, [-1, 1]),
        ("1 01 1.000 1.5", "1", [1, -1, -1, -1]),
    ],
)
def test_labels_that_are_whole_numbers_are_compared_as_such(read, labels, positive, y):
    rows = "".join(f"5;{label}\n" for label in labels.split())
    table = read(f"a;sick\n{rows}", positive=positive, encoding="utf-8")
    assert_array_equal(table.y, y)


def warnings_of(table):
    return [line for line in table.account if line.startswith("Warning")]


def test_row_numbers_get_a_warning_in_any_order_and_under_any_name(read):
    rng = np.random.default_rng(0)
    numbering = {
        "rising": np.arange(80) * 1000,
        "falling": -np.arange(80),
        "shuffled": rng.permutation(80) + 1001,
        "sampled": rng.permutation(400)[:80],
        "joined": np.arange(80) % 40,
        "Unnamed: 0": rng.integers(80, size=80),
    }
    measured = {
        "age": rng.integers(18, 90, 80),
        "sorted age": np.sort(rng.integers(18, 90, 80)),
        "income": rng.permutation(90_000)[:80],
        "time": np.arange(80) / 2,
    }
    frame = pd.DataFrame(numbering | measured | {"sick": np.arange(80) < 30})
    warned = warnings_of(read(frame.to_csv(index=False)))
    assert [line.split("'")[1] for line in warned] == list(numbering)


def test_spellings_are_merged_with_a_warning_or_kept_apart(read):
    content = "blood,sick\nRh,no\nrh,yes\nRH,no\nrh,yes\n"
    merged = read(content, categorical=["blood"])
    assert_array_equal(merged.X, np.ones((4, 1)))
    assert "'Rh' and 'rh' and 'RH' are read as the same" in warnings_of(merged)[0]
    apart = read(content, categorical=["blood"], keep_spellings=True)
    assert_array_equal(apart.X, np.eye(3)[[1, 2, 0, 2]])
    assert warnings_of(apart) == []


def test_labels_that_differ_in_case_alone_can_be_kept_apart(read):
    content = "a,sick\n1,Bb\n2,bb\n"
    with pytest.raises(ValueError, match=r"one class.*'Bb' and 'bb'.*--keep-spellings"):
        read(content)
    assert_array_equal(read(content, keep_spellings=True, positive="Bb").y, [1, -1])


def test_a_class_that_was_dropped_as_missing_is_named(read):
    with pytest.raises(
        ValueError, match=r"one class.*dropped.*2 x 'null' in column 's"
    ):
        read("a,sick\n1,null\n2,alt\n3,null\n", drop_incomplete=True)


@pytest.mark.parametrize("separator", " ,\t")
@pytest.mark.parametrize("names", [["a", "b", "sick"], ["sick", "a", "b"]])
def test_what_numpy_saves_is_read(read, separator, names):
    values = pd.DataFrame(X, columns=["a", "b"]).assign(sick=Y)[names]
    file = io.StringIO()
    np.savetxt(file, values, delimiter=separator, header=separator.join(names))
    table = read(file.getvalue(), positive="1")
    assert_array_equal(table.X, X)
    assert_array_equal(table.y, Y)


def test_a_row_of_minus_signs_is_no_rule(read):
    table = read("a|b|sick\n-|-|-\n+|-|+\n---|-|-\n", categorical=["a", "b"])
    assert_array_equal(table.y, [1, -1, 1])


def test_a_column_may_be_called_by_the_number_sign(read):
    table = read("# a sick\n1 5 no\n2 7 yes\n", ignore=["#"])
    assert_array_equal(table.X, [[5], [7]])


def test_printed_row_names_are_an_unnamed_column(read):
    content = pd.DataFrame(X, columns=["a", "b"]).assign(sick=Y).to_string()
    with pytest.raises(ValueError, match="--ignore unnamed-1"):
        read(content)
    assert_array_equal(read(content, ignore=["unnamed-1"], decimal=".").X, X)


def test_a_gzipped_table_is_read_unless_it_is_cut_short(read):
    content = gzip.compress(GERMAN.encode("cp1252"))
    assert_array_equal(read(content, name="mine.csv.gz").X, X)
    with pytest.raises(ValueError, match="not a whole gzip file"):
        read(content[:-9], name="mine.csv.gz")


def test_long_free_text_can_be_ignored(read):
    essay = '"' + 'So, ""it"" goes; on\n' * 20_000 + '"'
    table = read(f"a,essay,sick\n1,{essay},no\n2,short,yes\n", ignore=["essay"])
    assert_array_equal(table.X, [[1], [2]])


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("°C ± ½ µg/m³ §", e) for e in ("cp1252", "utf-8", "utf-16-le", "utf-16-be")]
    + [("вес", "cp1251"), ("体重", "gbk")],
)
def test_names_that_are_unlike_prose_do_not_hide_the_numbers(read, name, encoding):
    rows = "".join(f"{i / 4},{name},{i % 2}\n" for i in range(20))
    table = read(f"{name},unit,sick\n{rows}".encode(encoding), ignore=["unit"])
    assert_array_equal(table.X[:, 0], np.arange(20) / 4)


ACCENTED = [
    "à,age\n9.0,Ñ\n13.8,½\n-8.5,Ñ\n-2.3,½\n15.1,Ñ\n18.0,½",
    "Ñ;–\n-12.6;0\n17.9;1\n",
    "größe,état\n" + "1.5,ÉTÉ\n2.5,CAFÉ®\n" * 6,
    "Ökonom,œuf\n" + "-0.023,–\n0.961,ÉTÉ\n" * 100,
    "a,y\n" + "1.25,no\n" * 30_000 + "2,sí",
]


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", e) for e in ("utf-8", "utf-16-le", "utf-16-be", "cp1252")]
    + [("\ufeff", f"utf-{e}") for e in ("8", "16-le", "16-be", "32-le", "32-be")],
)
def test_accents_come_out_as_they_were_saved(tmp_path, mark, encoding):
    path = tmp_path / "mine.csv"
    for text in ACCENTED:
        path.write_bytes(f"{mark}{text}".encode(encoding))
        assert read_text(path, None).splitlines() == text.splitlines()


def test_a_code_page_that_cannot_be_western_is_asked_for(read):
    with pytest.raises(ValueError, match="give --encoding"):
        read("a,sick\n1,chuť\n2,nic\n".encode("cp1250"))


def test_another_code_page_can_be_given(read):
    content = "a,класс\n1,да\n2,нет\n".encode("cp1251")
    assert_array_equal(read(content, "класс", encoding="cp1251").y, [-1, 1])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"ignore": ["age"]}, "no column is named 'age'"),
        ({"categorical": ["sick"]}, "'sick' is named more than once"),
        ({"ignore": ["größe", "income"]}, "no column is left"),
        ({"positive": "true"}, "no row has the label 'true'"),
        ({"encoding": "utf-9"}, "utf-9 does not fit: unknown.*--encoding"),
        ({"decimal": ","}, "'1.5' .* not a number with a decimal comma"),
    ],
)
def test_options_that_do_not_fit_the_file_are_refused(read, options, message):
    with pytest.raises(ValueError, match=message):
        read(PLAIN, **options)


def test_an_empty_column_is_no_category(read):
    with pytest.raises(ValueError, match="column 'b' is empty"):
        read("a,b,sick\n1,,no\n2,,yes", categorical=["b"])


def test_an_identifier_is_no_category(read):
    rows = "".join(f"id{i},{i % 2}\n" for i in range(101))
    with pytest.raises(ValueError, match="101 categories"):
        read(f"id,sick\n{rows}", categorical=["id"])
