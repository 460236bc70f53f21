import gzip
import random
import subprocess
import sys

import numpy as np
import pytest

from samples.files import contents, rows_of
from wekabridge_arff import Attribute, DataError, InputError, MemoryFile, read
from wekabridge_arff.arff import bulk, header, reader, rows
from wekabridge_arff.arff.tokens import tokenize

HEAD = """@relation r
@attribute x numeric
@attribute c {a,'b, c',"it's"}
@attribute s string
@data
"""


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: the file ends before @relation"),
        ("a,b\n1,2\n", "line 1: expected @relation"),
        ("@relation two words\n", "line 1: @relation takes one name"),
        ("@relation r\n@data\n", "line 2: no attribute is declared"),
        ("@relation r\n@attribute x numeric", "line 2: the file ends before @data"),
        ("@relation r\n@attribute x {a,b", "line 2, attribute 'x': the list of labels is not"),
        ("@relation r\n@attribute", "line 2: @attribute needs a name"),
        ("@relation r\n@attribute x real {heavy}\n", "line 2, attribute 'x': expected a weight"),
        (
            "@relation r\n@attribute x date %Y\n@data\n2019",
            "line 4, attribute 'x': '2019' is not a",
        ),
        ("@relation r\n@attribute x date yyyy-qq\n", "line 2, attribute 'x': 'qq' means nothing"),
        ("@relation r\n@attribute b relational\n@attribute x real\n@end c", "line 4.*@end b"),
        (HEAD + "1_0,a,t", "line 6, attribute 'x': '1_0' is not a number"),
        (HEAD + "\u0661,a,t", "line 6, attribute 'x': .* is not a number"),
        (HEAD + "'?',a,t", "line 6, attribute 'x': '\\?' is not a number"),
        (HEAD + "1,a,t\n1,z,t\nx,a,t", "line 7, attribute 'c'"),
        (HEAD + "1,a,t,{2} 3", "line 6: expected a weight"),
        (HEAD + "1,a,}", "line 6: a } has no {"),
        (HEAD + "{0 1", "line 6: the sparse row is not closed"),
        (HEAD + "{0 1,1}", "line 6: a sparse row holds pairs"),
        (HEAD + "{}\n{3 1}", "line 7: '3' is not an attribute index from 0 to 2"),
        (HEAD + "{99999999999999999999999 1}", "line 6: '9+' is not an attribute index"),
        (HEAD + "{x 1}", "line 6: 'x' is not an attribute index"),
        (HEAD + "{0 1,0 2}", "line 6: the indices must ascend"),
        (HEAD + "{}\n\n{0 1,1 z}", "line 8, attribute 'c': 'z' is not among"),
        (HEAD + "1,a," + "'\\" * 100_000, "line 6: a quote"),
        ("@relation r\n@attribute c {}\n@data\n{0 ?}\n{}", "line 5, attribute 'c'"),
        (
            "@relation r\n@attribute b relational\n@attribute x real\n@end b\n@data\n'1\\nx'",
            "line 6, attribute 'b': in its bag, line 2, attribute 'x': 'x' is not a number",
        ),
    ],
    ids=lambda text: text[-30:],
)
def test_bad_input_names_its_place(saved, text, message):
    with pytest.raises(DataError, match=f"bad.arff, {message}"):
        read(saved(text, "bad.arff"))


def test_deep_nesting_is_refused(saved):
    text = "@relation r\n" + "@attribute b relational\n" * 5000
    with pytest.raises(DataError, match=r"line 18: .* over 16 deep"):
        read(saved(text, "deep.arff"))


def test_too_many_attributes_are_refused(saved, monkeypatch):
    monkeypatch.setattr(header, "MAX_ATTRIBUTES", 2)
    with pytest.raises(DataError, match="line 4: there are more than 2 attributes"):
        read(saved(HEAD, "wide.arff"))


def test_another_encoding_is_named_by_the_user(saved):
    text = "% Größe\n" + HEAD + "1,a,grès\n"
    for encoding, line in (("cp1252", 7), ("utf-16", 1)):
        path = saved(text.encode(encoding), "data.arff")
        with pytest.raises(DataError, match=f"line {line}: .*--encoding {encoding}"):
            read(path)
        assert rows_of(read(path, encoding=encoding)) == [[1, "a", "grès"]]
    with pytest.raises(InputError, match="no text encoding named 'klingon'"):
        read(path, encoding="klingon")


def test_gzip_other_names_and_memory(saved):
    content = (HEAD + "1,a,t\r2,a,u").encode()
    for path in (
        saved(gzip.compress(content), "DATA.ARFF.GZ"),
        saved(b"% downloaded\n\n" + content, "data.arff.txt"),
        MemoryFile("upload.arff", content),
    ):
        assert rows_of(read(path)) == [[1, "a", "t"], [2, "a", "u"]]


def test_unreadable_files_are_named(saved, tmp_path):
    cut = saved(gzip.compress(HEAD.encode())[:-12], "cut.arff.gz")
    for path in (cut, saved(HEAD, "plain.arff.gz"), tmp_path / "absent.arff", tmp_path):
        with pytest.raises(DataError, match=f"Cannot read .*{path.name}"):
            read(path)


def test_nominal_orders_an_arff_files_numbers_ascending(saved):
    data = read(saved(HEAD + "10,a,t\n?,a,t\n2,a,t\n", "data.arff"), nominal="x", class_name="x")
    assert data.labels == ("2", "10")
    assert [row[0] for row in rows_of(data)] == ["10", None, "2"]


def test_sparse_data_stays_sparse(saved):
    names = "".join(f"@attribute w{index} numeric\n" for index in range(5000))
    data = read(saved(f"@relation r\n{names}@data\n" + "{7 1,9 0,4999 ?}\n" * 100, "words.arff"))
    assert data.values.nnz == 200


REGULAR = {
    "plain": "1.5,a,t\n?,?,?\n",
    "quoted": "1e-3,'b, c','it\\'s, \\\\'\n2,a,'50%, {x}'\n",
    "double quotes": '1,"b, c","x"\n2,"it\'s",y\n',
    "padded": " 1 , 'b, c' , t \n?, ?, u\n\n",
    "tabs": "1\ta\tt\n",
    "spaces": "1 a 't u'\n",
    "weights and comments": "% it's a note\n1,a,t,{2.5}\n2,a,t\n3,a,u {0}\n",
    "trailing commas": "1,a,t,\n",
    "sparse": "{0 1.5,1 'b, c',2 '{x}'}\n{}\n% {0 1}\n{ 0 ?, 2 t },{2}\n{0 0,1 a}{3}\n{} {4}\n",
}


@pytest.mark.parametrize("text", REGULAR.values(), ids=REGULAR)
def test_regular_rows_never_need_the_slow_path(saved, monkeypatch, text):
    path = saved(HEAD + text * 3, "data.arff")
    expected = contents(read(path))
    monkeypatch.setattr(reader, "BULK_FROM", 0)
    monkeypatch.delattr(rows.RowParser, "parse")
    assert contents(read(path)) == expected


def scrambled(seed):
    """Rows that are nearly right, in every spelling."""
    choose = random.Random(seed).choice
    numbers = ["1", "-0", "+2.5", "1e400", ".5", "?", "NaN", "1d", "0x1p2", "'3'"] * 3
    numbers += ["nan(1)", "", "1e", "0x10", "-"]
    labels = ["a", "'b, c'", '"it\'s"', "'it\\'s'", "?", "'\\141'"] * 4 + ["b, c", "'?'"]
    strings = ["t", "''", "'?'", "'a\\\\'", '"x,y"', "'%'", "'{1}'", "\ufeff", "é", "'\x01'"] * 2
    strings += ["'open", "a b", "a'b'", "{"]
    gaps = [","] * 12 + [", ", " ", "\t", ",,"]
    ends = [""] * 10 + [",", " % it's", ",{2}", "{ 3 }", "\n", "\n%x", "\n{1 a}", ",{x}"]
    lines = [
        "".join(map(choose, (numbers, gaps, labels, gaps, strings, ends)))
        for _ in range(choose([1, 2, 3]))
    ]
    return HEAD + "1,a,first\n" + "\n".join(lines) + "\n"


def outcome(read_file, path):
    try:
        return contents(read_file(path))
    except DataError as error:
        return str(error)


def test_both_paths_agree_with_each_other_and_with_weka(saved, monkeypatch, weka):
    accepted = 0
    for seed in range(400):
        path = saved(scrambled(seed), "data.arff")
        by_token = outcome(read, path)
        with monkeypatch.context() as patch:
            patch.setattr(reader, "BULK_FROM", 0)
            assert outcome(read, path) == by_token, path.read_text()
        if not isinstance(by_token, str) and "{1 a}" not in path.read_text():
            accepted += 1
            assert outcome(weka.read_arff, path) == by_token, path.read_text()
    assert 100 < accepted < 300


def scrambled_file(seed):
    """A header that repeats its types, then dense or sparse rows. Some files have one slip."""
    generator = random.Random(seed)
    choose = generator.choice
    cells_by_type = {
        "numeric": ["0", "7", "-0", "12", "-1.5e-3", "1e400", "NaN", ".5"],
        "REAL {2} % it's": ["1", "0.1"],
        "{0,1}": ["0", "1", "'1'"],
        "{ 1, 0, 'b, {c}', \u00e9, '?'} {3}": ["0", "1", "'b, {c}'", "\u00e9", "'?'"],
        "string": ["t", "u", "''", "'it\\'s 5%'", "long"],
        "date yyyy-MM": ["2020-01", "'1999-12'"],
    }
    types = generator.choices(generator.sample(sorted(cells_by_type), 3), k=choose([1, 4, 13]))
    forms = ["@attribute a{} {}", "@ATTRIBUTE\t'a {}\\n'\t{}", ' @attribute "\u00e9{}"{}']
    lines = ["% note", "@relation r"]
    lines += [choose(forms).format(*each) + choose(["", "\n", "\n%'"]) for each in enumerate(types)]
    lines.append("@data")
    is_sparse, gap = choose([True, False]), choose([",", ", ", "\t"])
    for _ in range(choose([1, 3, 6])):
        cells = [choose([*cells_by_type[kind], "?"]) for kind in types]
        entries = [f"{at} {cell}" for at, cell in enumerate(cells) if choose([True, False])]
        row = "{" + gap.join(entries) + "}" if is_sparse else gap.join(cells)
        lines.append(row + choose(["", "", "", ",{2}", " { 0.5 }"]))
    slips = [*"{}'\"%,?\n 019x\udc80", "{}", "{1}", "{?}", "0x", "-", "\n{0 1}", "'b, {c}'"]
    slips += ["\n@attribute a0 numeric", "\n,@attribute z string", "\n@attribute z relational"]
    if choose([True, True, False]):
        at = choose([generator.randrange(len(lines)), -1])
        place = choose([generator.randrange(len(lines[at])), len(lines[at])])
        lines[at] = lines[at][:place] + choose(slips) + lines[at][place + choose([0, 1]) :]
    return "\n".join(lines).encode(errors="surrogateescape")


def test_the_short_cuts_change_no_reading_and_no_message(monkeypatch):
    def reading(file):
        try:
            data = read(file)
        except DataError as error:
            return str(error)
        return data.attributes, data.is_sparse, contents(data)

    files = [MemoryFile("data.arff", scrambled_file(seed)) for seed in range(500)]
    with monkeypatch.context() as patch:
        patch.setattr(header, "_read_each_type_once", lambda lines: None)
        expected = list(map(reading, files))
    assert 0.3 < np.mean([isinstance(each, str) for each in expected]) < 0.7
    monkeypatch.setattr(reader, "BULK_FROM", 0)
    for seed, (file, plain) in enumerate(zip(files, expected, strict=True)):
        monkeypatch.setattr(bulk, "_LARGEST_TABLE", 1000 * (seed % 2))
        assert reading(file) == plain, file.content


def test_a_wide_header_is_not_parsed_line_by_line(saved, monkeypatch):
    parsed = []
    monkeypatch.setattr(header, "tokenize", lambda *line: parsed.append(line) or tokenize(*line))
    lines = "".join(f"@attribute 'w {index}' {{f,t}} {{2}}\n% note\n" for index in range(1000))
    data = read(saved(f"@relation r\n{lines}@data\n", "words.arff"))
    assert data.attributes[999] == Attribute("w 999", "nominal", ("f", "t"), weight=2)
    assert len(parsed) < 10


def test_blocks_of_every_kind_join_in_order(saved, monkeypatch):
    monkeypatch.setattr(reader, "BULK_FROM", 0)
    monkeypatch.setattr(reader, "BLOCK_SIZE", 64)
    monkeypatch.setattr(reader, "_LARGEST_BLOCK", 64)
    lines = [f"{row}{'d' * (row % 50 == 0)},a,s{row % 7}" for row in range(300)]
    lines[200] = "{0 200,2 s4}"
    data = read(saved(HEAD + "\n".join(lines), "data.arff"))
    assert rows_of(data) == [[row, "a", f"s{row % 7}"] for row in range(300)]
    assert np.array_equal(data.weights, np.ones(300))
    lines[250] = "1,z,t"
    with pytest.raises(DataError, match="line 256, attribute 'c'"):
        read(saved(HEAD + "\n".join(lines), "data.arff"))


def test_small_files_need_no_heavy_library(saved):
    script = """
import sys, wekabridge_arff as formats
heavy = lambda: sorted({"pandas", "pyarrow", "scipy", "numba", "wekabridge"} & set(sys.modules))
data = [formats.read(path) for path in sys.argv[1:]]
print(heavy())
formats.write(data[0], sys.argv[1])
formats.write(data[1], sys.argv[2])
print(heavy())
"""
    paths = [saved(HEAD + "1,a,t", "data.arff"), saved("a,b\n1,x\n")]
    printed = subprocess.check_output([sys.executable, "-c", script, *paths], text=True)
    assert printed.split("\n") == ["[]", "['pyarrow']", ""]
