//===- Segment.cpp - A sorted table of claims, and of who makes them ------===//
//
// A segment is three strings, as ByteWriter writes them:
//
//   the claimants, three numbers each
//   the rows, sorted, each a StoredRow
//   for each row, two strings: its text, and its claimants' rising positions
//     as differences
//
// Only the build that wrote it reads it; see Cache.h.
//
//===----------------------------------------------------------------------===//

#include "store/Segment.h"
#include "support/Bytes.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Endian.h"
#include <set>

using namespace llvm;

namespace odr {
namespace {

struct StoredRow {
  support::ulittle64_t Topic, Value;
  support::ulittle32_t Detail;
  /// Of its strings, in the last section.
  support::ulittle32_t Offset;
};

struct Sections {
  explicit Sections(StringRef Bytes) {
    ByteReader In(Bytes);
    Claimants = In.string();
    StringRef Table = In.string();
    Rows = {reinterpret_cast<const StoredRow *>(Table.data()),
            Table.size() / sizeof(StoredRow)};
    Strings = In.string();
  }

  ByteReader stringsOf(size_t Row) const {
    return ByteReader(Strings.substr(Rows[Row].Offset));
  }

  StringRef Claimants, Strings;
  ArrayRef<StoredRow> Rows;
};

class SegmentWriter {
public:
  /// Returns its position.
  size_t addClaimant(const Claimant &Who) {
    Claimants.number(Who.Name).number(Who.Command).number(Who.SummaryHash);
    return ClaimantCount++;
  }

  /// Claims must come in order, and so must the positions of each.
  void add(const Claim &What, size_t Position) {
    if (Open && Open->order() != What.order())
      closeRow();
    if (Open && Position == Last)
      return;
    Open = What;
    Positions.number(Position - std::exchange(Last, Position));
  }

  Segment finish() {
    if (Open)
      closeRow();
    return Segment(ByteWriter()
                       .string(Claimants.take())
                       .string(Rows)
                       .string(Strings)
                       .take());
  }

private:
  void closeRow() {
    StoredRow Row;
    Row.Topic = Open->Topic;
    Row.Value = Open->Value;
    Row.Detail = Open->Detail;
    Row.Offset = Strings.size();
    Rows.append(reinterpret_cast<const char *>(&Row), sizeof(Row));
    Strings += ByteWriter().string(Open->Text).string(Positions.take()).take();
    Open.reset();
    Last = 0;
  }

  ByteWriter Claimants, Positions;
  std::string Rows, Strings;
  size_t ClaimantCount = 0, Last = 0;
  std::optional<Claim> Open;
};

} // namespace

Segment Segment::of(ArrayRef<Claimant> Claimants, ArrayRef<Claim> Claims) {
  std::vector<Claim> Sorted = Claims;
  sort(Sorted,
       [](const Claim &A, const Claim &B) { return A.order() < B.order(); });
  Sorted.erase(
      unique(Sorted, [](const Claim &A,
                        const Claim &B) { return A.order() == B.order(); }),
      Sorted.end());
  SegmentWriter Out;
  for (const Claimant &Who : Claimants)
    Out.addClaimant(Who);
  for (const Claim &What : Sorted)
    for (size_t Position = 0; Position < Claimants.size(); ++Position)
      Out.add(What, Position);
  return Out.finish();
}

Segment Segment::merge(ArrayRef<Segment> Parts,
                       function_ref<bool(Key Name)> Exists) {
  struct Cursor {
    const Segment *Part;
    size_t Row, End;
    /// The new position of each of its claimants that stays.
    std::vector<std::optional<size_t>> Moved;
  };
  SegmentWriter Out;
  std::vector<Cursor> Cursors;
  std::set<Key> Seen;
  for (const Segment &Part : reverse(Parts)) {
    Cursors.push_back({&Part, 0, Sections(Part.Bytes).Rows.size(), {}});
    for (const Claimant &Who : Part.claimants())
      Cursors.back().Moved.push_back(Seen.insert(Who.Name).second &&
                                             Exists(Who.Name)
                                         ? std::optional(Out.addClaimant(Who))
                                         : std::nullopt);
  }

  // Ties go to the first cursor, which keeps the positions in a row rising.
  for (;;) {
    erase_if(Cursors, [](const Cursor &C) { return C.Row == C.End; });
    if (Cursors.empty())
      return Out.finish();
    Cursor &Least = *min_element(Cursors, [](const Cursor &A, const Cursor &B) {
      return A.Part->claim(A.Row).order() < B.Part->claim(B.Row).order();
    });
    Claim What = Least.Part->claim(Least.Row);
    Least.Part->forEachClaimant(Least.Row++, [&](size_t Position) {
      if (std::optional<size_t> Now = Least.Moved[Position])
        Out.add(What, *Now);
    });
  }
}

std::vector<Claimant> Segment::claimants() const {
  std::vector<Claimant> Result;
  for (ByteReader In(Sections(Bytes).Claimants); !In.atEnd();)
    Result.push_back({In.number(), In.number(), In.number()});
  return Result;
}

std::pair<size_t, size_t> Segment::find(Key Topic) const {
  ArrayRef<StoredRow> Rows = Sections(Bytes).Rows;
  auto Before = [&](const StoredRow &Row) { return Row.Topic < Topic; };
  auto UpTo = [&](const StoredRow &Row) { return Row.Topic <= Topic; };
  return {partition_point(Rows, Before) - Rows.begin(),
          partition_point(Rows, UpTo) - Rows.begin()};
}

Claim Segment::claim(size_t Row) const {
  Sections All(Bytes);
  const StoredRow &Stored = All.Rows[Row];
  return {Stored.Topic, Stored.Value, Stored.Detail,
          All.stringsOf(Row).string()};
}

void Segment::forEachClaimant(size_t Row,
                              function_ref<void(size_t)> Visit) const {
  ByteReader Strings = Sections(Bytes).stringsOf(Row);
  Strings.string();
  size_t Position = 0;
  for (ByteReader Steps(Strings.string()); !Steps.atEnd();)
    Visit(Position += Steps.number());
}

} // namespace odr
