//===- ByteMap.cpp - Layouts of one type, aligned for drawing -------------===//

#include "report/ByteMap.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

using namespace llvm;

namespace odr {
namespace {

uint64_t firstByte(const FieldLayout &F) { return F.OffsetInBits / 8; }
uint64_t lastByte(const FieldLayout &F) {
  return (F.OffsetInBits + F.SizeInBits - 1) / 8;
}

std::vector<const FieldLayout *> fieldsAt(const TypeLayout &L, uint64_t Byte) {
  std::vector<const FieldLayout *> Result;
  for (const FieldLayout &F : L.Fields)
    if (F.SizeInBits && firstByte(F) <= Byte && Byte <= lastByte(F))
      Result.push_back(&F);
  // A field may lie in an empty base, or in the tail padding of another.
  auto IsBase = [](const FieldLayout *F) { return F->IsBase; };
  if (!all_of(Result, IsBase))
    erase_if(Result, IsBase);
  return Result;
}

std::vector<ByteRun> runsOf(const TypeLayout &L, const TypeLayout &Largest,
                            uint64_t Offset) {
  std::vector<ByteRun> Result;
  for (unsigned I = 0; I < BytesPerRow; ++I) {
    ByteRun Run{ByteRun::Use::Outside, Offset + I, 1, {}};
    if (Run.Offset < L.Size) {
      Run.Fields = fieldsAt(L, Run.Offset);
      Run.Kind =
          Run.Fields.empty() ? ByteRun::Use::Padding : ByteRun::Use::Field;
    } else if (Run.Offset < Largest.Size) {
      Run.Fields = fieldsAt(Largest, Run.Offset);
      Run.Kind = ByteRun::Use::Overflow;
    }
    if (I && Result.back().Kind == Run.Kind &&
        Result.back().Fields == Run.Fields)
      ++Result.back().Length;
    else
      Result.push_back(std::move(Run));
  }
  return Result;
}

} // namespace

std::vector<ByteRow> mapBytes(ArrayRef<const TypeLayout *> Layouts) {
  std::set<uint64_t> Wanted = {0};
  const TypeLayout *Largest = Layouts.front();
  for (const TypeLayout *L : Layouts) {
    if (L->Size > Largest->Size)
      Largest = L;
    if (L->Size)
      Wanted.insert((L->Size - 1) / BytesPerRow);
    for (const FieldLayout &F : L->Fields)
      if (F.SizeInBits)
        Wanted.insert({firstByte(F) / BytesPerRow, lastByte(F) / BytesPerRow});
  }

  std::vector<ByteRow> Result;
  uint64_t Next = 0;
  for (uint64_t Last : Wanted) {
    // A gap of two rows is not worth the row that would tell of it.
    for (uint64_t Row = Last - Next > 2 ? Last : Next; Row <= Last; ++Row) {
      Result.push_back({Row * BytesPerRow, (Row - Next) * BytesPerRow, {}});
      for (const TypeLayout *L : Layouts)
        Result.back().Runs.push_back(runsOf(*L, *Largest, Row * BytesPerRow));
      Next = Row + 1;
    }
  }
  return Result;
}

} // namespace odr
