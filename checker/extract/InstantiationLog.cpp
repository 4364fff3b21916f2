//===- InstantiationLog.cpp - When and why each template was instantiated -===//

#include "extract/InstantiationLog.h"
#include "extract/ClangInternals.h"
#include "extract/DeclOrigin.h"
#include "extract/PrecompiledCode.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclGroup.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace odr {

bool InstantiationLog::HandleTopLevelDecl(DeclGroupRef) {
  readStack();
  return true;
}

void InstantiationLog::CompletedTagDefinition(const TagDecl *D) {
  readStack();
  CompletedAt[D] = ++Clock;
}

/// No other event follows the initializer of a variable, and its errors.
void InstantiationLog::HandleCXXStaticMemberVarInstantiation(VarDecl *D) {
  if (Instantiation *Done = ByDecl.lookup(D->getCanonicalDecl());
      Done && !Closed)
    Done->AfterError |= isCutOff();
}

/// Overload resolution has declared D. Its body may come much later, by way of
/// library code alone, or never.
void InstantiationLog::AddedCXXTemplateSpecialization(
    const FunctionTemplateDecl *, const FunctionDecl *D) {
  if (Closed || !S)
    return;
  readStack();
  push({D, {}}, ActiveInstantiations(*S).size());
  Stack.pop_back();
}

void InstantiationLog::readStack() {
  // A precompiled header is passed to the consumers before there is a Sema.
  if (Closed || !S)
    return;
  size_t Depth = 1;
  ActiveInstantiations Active(*S);
  for (size_t I = 0; I < Active.size(); ++I) {
    const NamedDecl *D = Active.entity(I);
    if (!D)
      continue;
    const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(D);
    Frame Next = {D, Active.pointOfInstantiation(I),
                  Class && Class->hasDefinition()};
    if (Depth < Stack.size() && Stack[Depth].Entity == D &&
        Stack[Depth].PointOfInstantiation == Next.PointOfInstantiation &&
        Stack[Depth].DefinesClass == Next.DefinesClass) {
      ++Depth;
      continue;
    }
    Stack.truncate(Depth++);
    push(Next, I + 1);
  }
  Stack.truncate(Depth);

  if (isCutOff())
    markOpenOnes();
}

void InstantiationLog::markOpenOnes() {
  for (const Frame &Open : Stack)
    if (Open.Own)
      Open.Own->AfterError = true;
}

Moment InstantiationLog::abandonOpenOnes() {
  readStack();
  markOpenOnes();
  return {++Clock, lexerPosition(S->PP)};
}

/// The use that made Sema declare a function, or instantiate its class.
SourceLocation InstantiationLog::earlierUse(const NamedDecl &D) const {
  for (const Decl *Owner = &D; Owner;
       Owner = dyn_cast<CXXRecordDecl>(Owner->getDeclContext()))
    if (const Instantiation *Known = find(*Owner);
        Known && Known->UsedAt.isValid())
      return Known->UsedAt;
  return {};
}

/// The first point of instantiation in user code, among so many frames of
/// Sema's stack.
SourceLocation InstantiationLog::outermostUse(size_t Frames) const {
  ActiveInstantiations Active(*S);
  for (size_t I = 0; I < Frames; ++I)
    if (SourceLocation Where = Active.pointOfInstantiation(I);
        Where.isValid() && !isReallySystem(S->PP, Where))
      return Where;
  return {};
}

SourceLocation InstantiationLog::useOf(const NamedDecl &D,
                                       size_t Frames) const {
  // A virtual function is instantiated at the end of the unit, for the sake of
  // a constructor. The line to change is the one that asked for its class.
  const auto *Method = dyn_cast<CXXMethodDecl>(&D);
  SourceLocation Where =
      Method && Method->isVirtual() ? earlierUse(D) : SourceLocation();
  if (Where.isInvalid())
    Where = outermostUse(Frames);
  return Where.isValid() ? Where : earlierUse(D);
}

/// Next has its first three fields, and is the last of so many frames on Sema's
/// stack.
void InstantiationLog::push(Frame Next, size_t Frames) {
  const Frame &Top = Stack.back();
  const auto &D = *cast<NamedDecl>(Next.Entity);
  bool Standard = isStandard(D);
  Next.Owner = Top.Owner;
  Next.Gate = Top.Gate;
  Next.Indirect = Top.Indirect;
  Next.UsedAt = Top.UsedAt.isValid() ? Top.UsedAt : useOf(D, Frames);
  auto PassTo = [&](Instantiation *Owner, bool Gate) {
    Next.Owner = Owner;
    Next.Gate = Gate;
    Next.Indirect = false;
  };

  if (isPartial(D)) {
    if (!Standard && isa<VarDecl>(D))
      PassTo(&VariableGates[templateOf(D)->getCanonicalDecl()], /*Gate=*/true);
    else if (!Standard && Top.Own)
      PassTo(Top.Own, /*Gate=*/true);
  } else {
    if (!Standard || (Top.UnderGate && isa<TagDecl>(D)) ||
        !hasReservedName(D)) {
      consult(D, Standard);
      Next.Own = &enter(D, Next.UsedAt);
    }
    if (Standard)
      Next.Indirect = true;
    else
      PassTo(Next.Own, /*Gate=*/false);
  }
  Next.UnderGate = Next.Gate || Top.UnderGate;
  Stack.push_back(Next);
}

void InstantiationLog::consult(const NamedDecl &D, bool Standard) {
  const Frame &Top = Stack.back();
  if (!Top.Owner || Top.Owner->Entity == &D ||
      (Standard && Top.Indirect && !Top.UnderGate))
    return;
  Instantiation::Edge Edge(&D, Top.Gate);
  auto &Edges = Top.Owner->Consulted;
  if (Edges.empty() || Edges.back() != Edge)
    Edges.push_back(Edge);
}

Instantiation &InstantiationLog::enter(const NamedDecl &D,
                                       SourceLocation UsedAt) {
  Instantiation *&Known = ByDecl[D.getCanonicalDecl()];
  if (!Known) {
    Known = &Entries.emplace_back();
    Known->Entity = &D;
  } else if (const auto *Variable = dyn_cast<VarDecl>(&D);
             Variable && Variable->getAnyInitializer()) {
    return *Known;
  }

  // A class may come here once to choose its pattern and, if that has a
  // definition, again to be instantiated. The last time is the one that counts.
  Instantiation &Entry = *Known;
  Entry.When = {++Clock, lexerPosition(S->PP)};
  if (UsedAt.isValid())
    Entry.UsedAt = UsedAt;

  if (isa<VarTemplateSpecializationDecl>(D))
    if (auto Tried = VariableGates.extract(templateOf(D)->getCanonicalDecl()))
      Entry.Consulted.append(Tried.mapped().Consulted);
  return Entry;
}

bool InstantiationLog::wasComplete(const CXXRecordDecl &Class,
                                   Moment When) const {
  const CXXRecordDecl *Definition = Class.getDefinition();
  return Definition && CompletedAt.lookup(Definition) <= When.Tick;
}

bool InstantiationLog::wasIncomplete(const CXXRecordDecl &Type,
                                     Moment When) const {
  const CXXRecordDecl *Definition = Type.getDefinition();
  if (!Definition) {
    // An instantiation that nothing asked for could have been had.
    if (auto *Template = dyn_cast_or_null<ClassTemplateDecl>(templateOf(Type));
        Template && specializationKind(Type) != TSK_ExplicitSpecialization)
      return !cast<CXXRecordDecl>(asWritten(Template)->getTemplatedDecl())
                  ->hasDefinition() &&
             partialsOf(*Template).empty();
    const CXXRecordDecl *Pattern = Type.getInstantiatedFromMemberClass();
    return !Pattern || !Pattern->hasDefinition();
  }
  const Instantiation *Made = find(*Definition);
  if (const CXXRecordDecl *Pattern =
          Definition->getTemplateInstantiationPattern();
      Pattern && (!Made || Made->When.Tick > When.Tick))
    Definition = Pattern;
  if (When.Tick)
    return CompletedAt.lookup(Definition) > When.Tick;
  return cameAfter(*Definition, When);
}

bool InstantiationLog::cameAfter(const Decl &D, Moment When) {
  return When.Position.isValid() && D.getLocation().isValid() &&
         D.getASTContext().getSourceManager().isBeforeInTranslationUnit(
             When.Position, D.getLocation());
}

} // namespace odr
