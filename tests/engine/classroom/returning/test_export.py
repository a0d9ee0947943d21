import pytest

# Each LMS's download, and its sheet with a hole for each grade.
CANVAS = (
    ["zhangsan_11_91_hw.py", "zhangsan_12_92_hw.py", "lisi_19_93_hw.py"],
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Homework 1 (8),Current Score\r\n"
    ",,,,,Manual Posting,,\r\n"
    "    Points Possible,,,,,5.00,20.00,(read only)\r\n"
    '"张, 三",11,00123,s1,"A ""1""",4.50,{},90.00\r\n'
    '"张, 三",12,00124,s2,A,EX,{},\r\n'
    "=王五,13,00125,s3,A,,{},\r\n",
)
MOODLE = (
    [f"{owner}_assignsubmission_file/hw.py" for owner in ("张三_11", "张三_12", "李四_19")],
    "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade),Online text\n"
    '"Participant 11",张三,a@example.edu,Submitted,{},20.00,Yes,"Monday, 1 March 2027, 2:14 PM",-,"a\nb"\n'
    '"Participant 12",张三,b@example.edu,Submitted,{},20.00,Yes,"Monday, 1 March 2027, 2:14 PM",-,\n'
    '"Participant 13",王五,c@example.edu,No submission,{},20.00,Yes,-,-,',
)
TRANSLATED = (
    MOODLE[0],
    "标识符,全名,学号,状态,成绩,最高分,成绩可以更改,最后修改（作业）,最后修改（成绩）\n"
    + "".join(f"参与者{number},张三,0{number},已提交,{{}},20.00,是,-,-\n" for number in (11, 12, 13)),
)
BLACKBOARD = (
    [f"HW_s{number}_attempt_2027-03-01-10-00-00_hw.py" for number in (11, 12, 19)],
    '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Total [Total Pts: up to 20 Score] |1"\t'
    '"HW [Total Pts: 20 Score] |2"\r\n'
    + "".join(f'"张"\t"三"\t"s{number}"\t"0{number}"\t""\t{{}}\r\n' for number in (11, 12, 13)),
)


def graded(homework, names):
    homework.zip(dict(zip(names, [homework.right, homework.odd, homework.right], strict=True)))
    homework.grade(*homework.assignment("title = 'homework 1'"))


def export(homework, system, sheet, *more, encoding="utf-8", status=0):
    template, out = homework.write("sheet.csv", sheet, encoding), homework.root / "upload.csv"
    said = homework.run(
        "export", homework.out, "--to", system, "--template", template, "--out", out, *more, status=status
    )
    return said.out + said.err, out.read_bytes() if out.exists() else None


@pytest.mark.parametrize(
    ("system", "example"),
    [("canvas", CANVAS), ("moodle", MOODLE), ("moodle", TRANSLATED), ("blackboard", BLACKBOARD)],
)
def test_only_the_grades_change(homework, system, example):
    names, sheet = example
    graded(homework, names)
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "gbk"):
        said, written = export(homework, system, sheet.format("", "", ""), encoding=encoding)
        assert written == sheet.format("20", "0", "").encode(encoding)
        assert "Not in the sheet, so not exported (1)" in said and "no submission (1)" in said


def test_semicolons_decimal_commas_and_a_title(homework):
    graded(homework, CANVAS[0])
    homework.override("12,beta_map,1,regraded")
    sheet = "Grades;;;\r\n\r\nSTUDENT;ID;SECTION;HW (8)\r\nPunkte;;;2,50\r\nMüller;11;A;{}\r\nb;12;A{}"
    said, written = export(homework, "canvas", sheet.format("1,0", ""), "--column", "HW", encoding="cp1252")
    assert written == sheet.format("2,5", ";0,83").encode("cp1252")
    assert "1,0 -> 2.5" in said and "rows above its header" in said and "marks.csv has changed" in said


def test_the_excused_stay_excused_and_zeros_are_asked_for(homework):
    graded(homework, CANVAS[0])
    sheet = CANVAS[1]
    assert export(homework, "canvas", sheet.format("EX", "", ""), "--missing-as-zero")[
        1
    ].decode() == sheet.format("EX", "0", "0")
    written = export(homework, "canvas", sheet.format("", "", "7"), "--missing-as-zero", "--points", "5")[1]
    assert written.decode() == sheet.format("5", "0", "7")


def test_a_grader_error_is_never_a_zero(homework, break_grader):
    break_grader()
    homework.zip(dict.fromkeys(CANVAS[0], homework.right))
    homework.override("12,beta_map,3,checked by eye")
    homework.grade(status=3)
    said, written = export(
        homework, "canvas", CANVAS[1].format("", "", ""), "--column", "Homework 1", "--missing-as-zero"
    )
    assert written.decode() == CANVAS[1].format("", "20", "0") and "the grader failed" in said


def test_a_plain_class_is_matched_by_any_id(homework):
    graded(homework, ["123.py", "s2.py", "王五.py"])
    said, written = export(homework, "canvas", CANVAS[1].format("", "", ""))
    assert written.decode() == CANVAS[1].format("20", "0", "20")
    assert "check these (1) - 王五: Taken to be 13" in said


@pytest.mark.parametrize(
    ("system", "sheet", "message"),
    [
        ("canvas", "Student,ID,Section,A (1),B (2)\nx,11,A,,\n", "--column: 'A (1)', 'B (2)'"),
        ("canvas", "Student,ID,Section,A (1)\nx,77,A,\n", "Nobody in"),
        ("canvas", "Student,ID,Section,A (1)\nPoints Possible,,,0\nx,11,A,\n", "--points"),
        ("moodle", CANVAS[1], "Moodle's grading worksheet"),
    ],
)
def test_a_wrong_sheet_writes_nothing(homework, system, sheet, message):
    graded(homework, CANVAS[0])
    said, written = export(homework, system, sheet, status=2)
    assert message in said and written is None


@pytest.mark.parametrize(
    ("system", "sheet", "grade"),
    [
        ("canvas", 'Student,ID,Section,HW (5)\nPoints Possible,,,"1,000.50"\nA,11,S,', "1000.5"),
        ("canvas", "Student;ID;Section;HW (5)\nPoints Possible;;;1.000,50\nA;11;S;", "1000,5"),
        ("blackboard", "Last Name,First Name,Username,Student ID,HW\nA,B,11,,", "3"),
    ],
)
def test_points_with_thousands_or_none(homework, system, sheet, grade):
    homework.hand_in({"a_11_91_hw.py" if system == "canvas" else "11.py": homework.right})
    homework.grade()
    out = homework.root / "upload.csv"
    homework.run(
        "export", homework.out, "--to", system, "--template", homework.write("t.csv", sheet), "--out", out
    )
    assert out.read_text() == sheet + grade


@pytest.mark.parametrize("text", ["B+", "70%", "incomplete", "良"])
def test_a_grade_in_words_is_never_replaced(homework, text):
    graded(homework, CANVAS[0])
    said, written = export(homework, "canvas", CANVAS[1].format(text, "", text), "--missing-as-zero")
    assert written.decode() == CANVAS[1].format(text, "0", text) and f"11 (张, 三): {text}" in said


def test_blackboards_placeholder_is_no_grade(homework):
    graded(homework, BLACKBOARD[0])
    written = export(homework, "blackboard", BLACKBOARD[1].format("Needs Grading", "", ""))[1]
    assert written.decode() == BLACKBOARD[1].format("20", "0", "")


@pytest.mark.parametrize("other", ["4", "C"])
def test_another_assignments_grades_are_replaced_only_when_asked(homework, other):
    graded(homework, CANVAS[0])
    sheet = "Student,ID,Section,Quiz 2 (5)\nzhangsan,11,S,{}\nx,44,S,{}\n"
    said, written = export(homework, "canvas", sheet.format("", other), status=2)
    assert "'Quiz 2 (5)', holds grades" in said and written is None
    written = export(homework, "canvas", sheet.format("", other), "--column", "Quiz 2")[1]
    assert written.decode() == sheet.format("3", other)


def test_what_moodle_would_skip_is_named(homework):
    graded(homework, MOODLE[0])
    sheet = MOODLE[1].format("", "", "")
    said = export(homework, "moodle", sheet)[0]
    assert "grade changed after this worksheet" in said and "maximum" not in said and "a scale" not in said
    homework.override("12,total,4,bonus")
    assert "above the maximum, 20. That is so for: 12 (张三)." in export(homework, "moodle", sheet)[0]
    on_a_scale = sheet.replace("Maximum Grade", "Scale").replace("20.00", '"Fail\nPass"')
    assert "graded on a scale" in export(homework, "moodle", on_a_scale)[0]
