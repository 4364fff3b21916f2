//===- Section.cpp - How summaries travel inside objects ------------------===//

#include "linked/Section.h"
#include "summary/Encoding.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace odr {

constexpr StringLiteral Owner = "odr-tidy";
constexpr size_t OwnerOffset = 12, HeaderSize = 24;
constexpr uint32_t SummaryType = 1;
/// What comes between the name of the section and the bytes of a record.
constexpr StringLiteral Opening = "\n.p2align 2\n.ascii \"";

static std::string recordHeader(size_t SummarySize, endianness Order) {
  std::string Header(OwnerOffset, '\0');
  support::endian::write32(&Header[0], Owner.size() + 1, Order);
  support::endian::write32(&Header[4], SummarySize, Order);
  support::endian::write32(&Header[8], SummaryType, Order);
  Header += Owner;
  Header.resize(HeaderSize);
  return Header;
}

static StringRef sectionOperands(const Triple &Target) {
  if (Target.isNVPTX() || Target.isAMDGPU())
    return "";
  if (Target.isOSBinFormatELF())
    return ".odr_tidy,\"\",%note";
  if (Target.isOSBinFormatMachO())
    return "__ODR_TIDY,__odr_tidy,regular,no_dead_strip";
  if (Target.isOSBinFormatCOFF())
    return ".odr_tidy,\"drD\"";
  return "";
}

std::optional<std::string> sectionAssembly(const Triple &Target,
                                           StringRef Summary) {
  StringRef Operands = sectionOperands(Target);
  if (Operands.empty())
    return std::nullopt;
  std::string Record =
      recordHeader(Summary.size(), Target.isLittleEndian() ? endianness::little
                                                           : endianness::big);
  Record += Summary;
  Record.resize(alignTo(Record.size(), 4));

  std::string Text = (".pushsection " + Operands + Opening).str();
  for (uint8_t Byte : Record)
    Text += {'\\', char('0' + (Byte >> 6)), char('0' + (Byte >> 3 & 7)),
             char('0' + (Byte & 7))};
  return Text + "\"\n.popsection";
}

std::string sectionFromAssembly(StringRef Assembly) {
  std::string Contents;
  for (StringRef Block : drop_begin(split(Assembly, ".pushsection "))) {
    StringRef Operands = Block.split('\n').first;
    Block = Block.drop_front(Operands.size());
    if (none_of(split(Operands, ','), isSummarySection) ||
        !Block.consume_front(Opening))
      continue;
    for (uint8_t Byte; Block.consume_front("\\") &&
                       !Block.take_front(3).getAsInteger(8, Byte);
         Block = Block.substr(3))
      Contents += char(Byte);
  }
  return Contents;
}

bool isSummarySection(StringRef Name) {
  // Windows executables keep eight characters of a name.
  return Name == ".odr_tidy" || Name == "__odr_tidy" || Name == ".odr_tid";
}

Expected<std::vector<StringRef>> splitSection(StringRef Contents) {
  std::vector<StringRef> Summaries;
  auto Damaged = [] {
    return createStringError("the section of summaries is damaged");
  };
  while (!Contents.empty()) {
    if (!Contents.substr(OwnerOffset).starts_with(Owner)) {
      // Linkers pad with zeros.
      if (Contents.front() != 0)
        return Damaged();
      Contents = Contents.drop_front();
      continue;
    }
    StringRef Header = Contents.take_front(HeaderSize);
    Contents = Contents.substr(HeaderSize);
    Expected<size_t> Size = measure(Contents);
    if (!Size)
      return Size.takeError();
    if (Header != recordHeader(*Size, endianness::little) &&
        Header != recordHeader(*Size, endianness::big))
      return Damaged();
    Summaries.push_back(Contents.take_front(*Size));
    Contents = Contents.drop_front(*Size);
  }
  return Summaries;
}

} // namespace odr
