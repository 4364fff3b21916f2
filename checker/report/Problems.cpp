//===- Problems.cpp - Each compile error once, with its units -------------===//

#include "report/Display.h"
#include "report/Report.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;

namespace odr {

static std::string nameUnits(ArrayRef<UnitId> Ids,
                             ArrayRef<ReportedUnit> Units) {
  std::string Text = Units[Ids.front()].Name;
  if (Ids.size() > 1)
    Text += " and " + counted(Ids.size() - 1, "other translation unit");
  return Text;
}

std::string describeLoss(const BodyError &Error, StringRef Folder) {
  return "analysed without a function body: " +
         (Error.Where ? spell(Error.Where, Folder) + ": " : "") + Error.Message;
}

std::vector<Problem> problemsOf(ArrayRef<ReportedUnit> Units,
                                ArrayRef<BodyError> Errors, StringRef Folder) {
  MapVector<StringRef, std::vector<UnitId>> ByMessage;
  for (auto [Id, U] : enumerate(Units))
    if (!U.Problem.empty() && !U.LacksOnlyBodies)
      ByMessage[U.Problem].push_back(Id);

  std::vector<Problem> Result;
  for (const auto &[Message, Ids] : ByMessage)
    Result.push_back(
        {nameUnits(Ids, Units), Message.str(), {Units[Ids.front()].Path}});
  for (const BodyError &Error : Errors)
    if (!Error.Accepted)
      Result.push_back({nameUnits(Error.Units, Units),
                        describeLoss(Error, Folder), Error.Where,
                        /*InBody=*/true});
  return Result;
}

} // namespace odr
