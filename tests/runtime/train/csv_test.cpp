// CSV files read like clean ones, or give a message with the row and the column.
#include "tests/runtime/train/support.h"

namespace ingot::runtime::test {
namespace {

using namespace std::string_literals;

const std::vector<CsvColumn> usual = {{"x"}, {"label", {"kind"}, true}};

Dataset read(const std::string& bytes, const std::vector<CsvColumn>& columns = usual,
             const CsvOptions& options = {}) {
  Dataset data;
  data.add_csv(TemporaryFolder().write("table.csv", bytes), columns, options);
  return data;
}

/// The field `a`, which has these cells.
Numbers numbers(char separator, const std::vector<std::string>& cells, char mark = 0) {
  std::string text = "a"s + separator + "b\n";
  for (const std::string& cell : cells)
    text += '"' + cell + '"' + separator + "0\n";
  return read_column(read(text, {{"x", {"a"}}}, {.decimal_mark = mark}), "x");
}

std::string utf16(std::u16string_view text, bool is_big_endian) {
  std::string bytes;
  for (const char16_t unit : text)
    for (const bool is_high : {is_big_endian, !is_big_endian})
      bytes += static_cast<char>(is_high ? unit >> 8 : unit);
  return bytes;
}

TEST(Csv, SpreadsheetsFormsReadLikeTheCleanFile) {
  const std::u16string wide = u"\uFEFFa\tb\tkind\r\n1.5\t-2000\tthé\r\n0.25\t4\tcafé\r\n";
  const std::map<std::string, std::string> forms = {
      {"clean", "a,b,kind\n1.5,-2000,thé\n0.25,4,café\n"},
      {"no last newline", "a,b,kind\n1.5,-2000,thé\n0.25,4,café"},
      {"mark and CRLF", "\uFEFFa,b,kind\r\n1.5,-2000,thé\r\n0.25,4,café\r\n"},
      {"CR", "a,b,kind\r1.5,-2000,thé\r0.25,4,café\r"},
      {"semicolons", "a;b;kind\n1,5;-2.000;thé\n0,25;4;café\n"},
      {"bars", "a|b|kind\n1.5|-2,000|thé\n.25|+4|café\n"},
      {"quoted decimal commas", "a,b,kind\n\"1,5\",-2000,thé\n\"0,25\",4,café\n"},
      {"all quoted", "\"a\",\"b\",\"kind\"\n\"1.5\",\"-2e3\",\"thé\"\n\"0.25\",\"4\",\"café\"\n"},
      {"spaces", " a , b , Kind \n 1.5 ,\u22122\u202F000, \"thé\" \n0.25\u00A0,4,café \n"},
      {"blank rows", "\n\na,b,kind\n,,\n1.5,-2000,thé\n \n0.25,4,café\n,,\n\n"},
      {"empty columns", ",a,,b,kind,,\n,1.5,,-2000,thé,,\n,0.25,,4,café,,\n"},
      {"an index", ",a,b,kind\n0,1.5,-2000,thé\n1,0.25,4,café\n"},
      {"sep", "sep=:\na:b:kind\n1.5:-2000:thé\n0.25:4:café\n"},
      {"title", "\"Tea\", 2024;;\nkind;;\n\na;b;kind\n1,5;-2000;thé\n0,25;4;café\n"},
      {"joined files", "a,b,kind\n1.5,-2000,thé\n\uFEFFa,b,kind\n0.25,4,café\n"},
      {"Windows-1252", "a,b,kind\n1.5,-2000,th\xE9\n0.25,4,caf\xE9\n"},
      {"UTF-16", utf16(wide, false)},
      {"UTF-16, big-endian", utf16(wide, true)}};
  for (const auto& [form, bytes] : forms) {
    SCOPED_TRACE(form);
    const Dataset data = read(bytes);
    EXPECT_THAT(read_column(data, "x"), ElementsAre(1.5, -2000, 0.25, 4));
    EXPECT_THAT(read_column(data, "label"), ElementsAre(1, 0));
    EXPECT_THAT(data.columns()[1].classes, ElementsAre("café", "thé"));
  }
}

TEST(Csv, QuotesHoldSeparatorsNewlinesAndQuotes) {
  const std::string text = "a,kind\n1,\"x, y\"\n2,\"two\nlines\"\n3,\"\"\"so\"\"\"\n4,5\" nail\n";
  EXPECT_THAT(read(text).columns()[1].classes,
              ElementsAre("\"so\"", "5\" nail", "two\nlines", "x, y"));
  EXPECT_ERROR(read(text + "?,z\n"), "table.csv: row 6, column 'a': '?' is not a finite number");
}

TEST(Csv, ARowHasALimitAndAShortOneCostsOnlyItsOwnCells) {
  const std::string widest = "a" + std::string((1 << 20) - 1, ',') + "b\n";
  const std::vector<CsvColumn> first = {{"x", {"a"}}};
  EXPECT_ERROR(read("c," + widest, first, {.separator = ','}), "row 1 has more than 1048576 cells");
  std::string rows;
  for (int i = 0; i < 100'000; i++)
    rows += "1\n";
  EXPECT_EQ(read(widest + rows, first, {.separator = ','}).rows(), 100'000);
}

TEST(Csv, TheFilesOtherNumbersSettleTheDecimalMark) {
  EXPECT_THAT(numbers(';', {"1,234", "1.234,5"}), ElementsAre(1.234, 1234.5));
  EXPECT_THAT(numbers(';', {"1,234", "1,234.5"}), ElementsAre(1234, 1234.5));
  EXPECT_THAT(numbers(';', {"1.234", "0,125", "2.500"}), ElementsAre(1234, 0.125, 2500));
  EXPECT_THAT(numbers(',', {"1,234", "1,234,567"}), ElementsAre(1234, 1234567));
  EXPECT_THAT(numbers(',', {"1.234", "TRUE", "false"}), ElementsAre(1.234, 1, 0));
  EXPECT_THAT(numbers(';', {"1'234.5", "1 000", "1.5E-3"}), ElementsAre(1234.5, 1000, 0.0015));
  EXPECT_THAT(numbers(',', {"1,234"}, ','), ElementsAre(1.234));
  EXPECT_THAT(numbers(';', {"1,234"}, '.'), ElementsAre(1234));
}

TEST(Csv, DoubtfulNumbersAreNeverGuessed) {
  EXPECT_ERROR(numbers(',', {"7", "1,234"}), "row 3, column 'a': '1,234' may be 1234 or 1.234");
  EXPECT_ERROR(numbers(';', {"1.234"}), "row 2, column 'a': '1.234' may be 1.234 or 1234");
  EXPECT_ERROR(numbers(';', {"1.5", "2,5"}),
               "row 3, column 'a': '2,5' does not have the decimal mark '.' of '1.5' in row 2");
  for (const std::string cell : {"12,34,567", "1,2,3", "1.2.2024", "12 34", "5%", "$5", "nan",
                                 "inf", "0x10", "1e999", "1e", "-", "--1", "(4)", "1 234,567.8"})
    EXPECT_ERROR(numbers(';', {cell}), "'" + cell + "' is not a finite number");
  EXPECT_ERROR(numbers(';', {std::string(1000, '1')}), "111...' is not a finite number");
}

TEST(Csv, DamagedRowsAreNamed) {
  EXPECT_ERROR(read("a,b,kind\n1,2,p\n\n1,,q\n"), "row 4, column 'b': the cell is empty");
  EXPECT_ERROR(read("a,b,kind\n1,2,p\n1,2"), "row 3, column 'kind': the cell is empty");
  EXPECT_ERROR(read("kind,a\np,1,5\n"), "row 2, column 3: '5' lies past the header's 2 columns");
  EXPECT_ERROR(read("a,note\n1,\n2,5,\n", {{"x", {"a"}}}),
               "row 3, column 3: the row has more cells");
  EXPECT_ERROR(read("a,kind\n1,\"p\n2,q\n"), "row 2, column 'kind': a quote is not closed");
  EXPECT_ERROR(read("a,kind\n1,\"p\n2,\"q\n"), "row 2, column 'kind': a quote is not closed");
  EXPECT_ERROR(read_column<std::int32_t>(read("title\na,kind\n1,p\n1.5,q\n"), "x"),
               "table.csv: row 4, column 'a': input 'x' is i32, which cannot hold 1.5");
}

TEST(Csv, ARowOfTotalsIsNotData) {
  const std::string text = "kind,a,b\np,1,0.5\nq,2,0\np,4,1\n";
  EXPECT_ERROR(read(text + "Summe,7,1.5\n"), "row 5 holds the totals of the rows above it");
  EXPECT_EQ(read(text + "q,7,2\n").rows(), 4);
}

TEST(Csv, FilesThatAreNoTableAreNamed) {
  EXPECT_ERROR(read(""), "table.csv: the file is empty");
  EXPECT_ERROR(read("a,kind\n"), "no rows below the header");
  EXPECT_ERROR(read("Title\na;sort\n1;p\n"),
               "no row names the column 'kind'; the likeliest header has 'a', 'sort'");
  EXPECT_ERROR(read("kind,a,kind\np,1,q\n"), "columns 1 and 3 are both named 'kind'");
  EXPECT_ERROR(read("PK\3\4"), "a workbook");
  EXPECT_ERROR(read(utf16(u"a,kind\n1,p\n", false)), "UTF-16 without a byte-order mark");
  EXPECT_ERROR(read("\uFEFFa,kind\n1,\xE9\n"), "byte 12 is not UTF-8");
}

TEST(Csv, FieldsAreChosenByName) {
  const std::string text = "id,a,b,c,kind\nfirst,1,2,3,p\nsecond,4,5,6,q\n";
  const Dataset data = read(text, {{"x", {"c", "a"}}, {"y"}, {"", {"id", "kind"}}});
  EXPECT_THAT(read_column(data, "x"), ElementsAre(3, 1, 6, 4));
  EXPECT_THAT(read_column(data, "y"), ElementsAre(2, 5));
  EXPECT_ERROR(read(text, {{"x"}, {"y"}}), "only one column can take all the other fields");
  EXPECT_ERROR(read(text, {{"x", {"a", "b"}, true}}), "need one field");
}

TEST(Csv, TheFirstRowOfDataIsNeverTakenForAHeader) {
  EXPECT_THAT(read_column(read("Export;2024\n\na;b\n1,5;2\n", {{"x"}}), "x"), ElementsAre(1.5, 2));
  EXPECT_THAT(read_column(read("a\n1,5\n", {{"x"}}, {.decimal_mark = ','}), "x"), ElementsAre(1.5));
  EXPECT_ERROR(read("1,2\nNA,NA\n3,4\n", {{"x"}}), "there is no header");
  EXPECT_ERROR(read("1,2\n3,4\n", {{"x"}}), "there is no header");
  const Dataset data =
      read("1,2,p\n3,4,q\n", {{"x"}, {"label", {"column3"}, true}}, {.no_header = true});
  EXPECT_THAT(read_column(data, "x"), ElementsAre(1, 2, 3, 4));
}

TEST(Csv, ValidationDataFollowsTheTrainingData) {
  const Dataset training = read("a,b,kind\n1,2,r\n1,2,p\n1,2,q\n");
  const Dataset data = read("kind;extra;b;a\nr;?;2;1\nq;?;4;3\n", usual, {.like = &training});
  EXPECT_THAT(read_column(data, "x"), ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(read_column(data, "label"), ElementsAre(2, 1));
  EXPECT_THAT(data.columns()[1].classes, ElementsAre("p", "q", "r"));
  EXPECT_ERROR(read("a,b,kind\n1,2,s\n", usual, {.like = &training}),
               "row 2, column 'kind': the training data has no class 's', only 'p', 'q', 'r'");
}

} // namespace
} // namespace ingot::runtime::test
