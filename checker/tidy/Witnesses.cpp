//===- Witnesses.cpp - The few summaries that a unit must be compared with ===//

#include "tidy/Witnesses.h"
#include "summary/Encoding.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace odr {
namespace {

/// The kinds of claim, with the subject and the value of each.
enum class About : uint8_t {
  /// An entity, and its meaning.
  Meaning,
  /// A template, and an instantiation of it.
  Use,
  /// A template, and a partial specialization of it.
  Offer,
  /// A partial specialization that the unit declares.
  Declaration,
  /// The stamp of a file that it read. The text is the path.
  File,
  Main,
  Errors,
};

Key topic(About Kind, Key Subject = 0) { return mix(Subject, uint64_t(Kind)); }

/// Equal stamps spare a peer the hashing of its files, but only for the count.
/// A summary is never used before its inputs have been checked.
uint64_t stampOf(StringRef Path) {
  sys::fs::file_status Status;
  if (sys::fs::status(Path, Status))
    return 0;
  return mix(mix(Status.getSize(), Path),
             Status.getLastModificationTime().time_since_epoch().count());
}

SmallVector<Key, 2> templatesOf(const Variant &V) {
  if (!V.Template)
    return {};
  return {V.Template, V.MemberTemplate};
}

bool holdsOneOf(const Image &I, ArrayRef<UnitId> Units) {
  return any_of(Units, [&](UnitId Id) { return binary_search(I.Units, Id); });
}

} // namespace

Witnesses::Witnesses(const Membership &M, const ParsedUnit &Own)
    : M(M), Store(M.CacheFolder), Shared(M, Store) {
  for (UnitId Id : M.Own)
    Chosen[Id] = encode(Own.Facts);
  if (M.CacheFolder.empty())
    return;
  Claims.add(0, Own.Facts);
  for (const auto &Offers : Claims.OffersByTemplate)
    for (const auto &Offer : Offers.second)
      Offered.insert(Offer.first);
  for (const Image &I : M.P.Graph.Images)
    if (holdsOneOf(I, M.Own))
      Near.insert(I.Units.begin(), I.Units.end());

  publish(Own);
  dismissPeers(Own.Facts.DefinesMain);
  coverEntities();
  coverOffers();
}

void Witnesses::publish(const ParsedUnit &Own) {
  std::vector<Claim> List;
  for (const auto &[Entity, Variants] : Claims.Entities) {
    for (const Variant &V : Variants) {
      auto Detail = uint32_t(V.Circumstances);
      List.push_back({topic(About::Meaning, Entity), V.Meaning, Detail});
      for (Key Template : templatesOf(V))
        List.push_back({topic(About::Use, Template), Entity, Detail});
    }
  }
  for (const auto &[Template, Offers] : Claims.OffersByTemplate)
    for (Key Partial : make_first_range(Offers))
      append_range(List,
                   ArrayRef<Claim>{{topic(About::Offer, Template), Partial},
                                   {topic(About::Declaration, Partial)}});
  for (const std::string &Path : Own.Files)
    List.push_back({topic(About::File), stampOf(Path), 0, Path});
  if (Own.Facts.DefinesMain)
    List.push_back({topic(About::Main)});
  if (Own.Facts.Partial)
    List.push_back({topic(About::Errors)});

  auto Note = [&](Error Fault) {
    if (Fault)
      Failure = "cannot write to the cache in '" + M.CacheFolder +
                "': " + toString(std::move(Fault));
  };
  // Whoever finds the claims must find the summary.
  for (const auto &[Id, Bytes] : Chosen)
    Note(Store.store(nameInCache(M.P.Units[Id]), Own.Inputs, Bytes));
  Note(Shared.exchange(List, mix(0, Chosen.begin()->second)));
}

std::vector<UnitId> Witnesses::claimants(Key Topic) const {
  std::vector<SharedIndex::Match> Found = Shared.lookUp(Topic);
  return Found.empty() ? std::vector<UnitId>() : std::move(Found[0].Peers);
}

void Witnesses::dismissPeers(bool DefinesMain) {
  for (UnitId Peer : M.Peers)
    if (Shared.editionOf(Peer))
      Current.insert(Peer);

  std::set<UnitId> Touched;
  auto Differs = [](const Claim &C) { return stampOf(C.Text) != C.Value; };
  for (const auto &File : Shared.lookUp(topic(About::File), Differs))
    Touched.insert(File.Peers.begin(), File.Peers.end());
  for (UnitId Peer : Touched)
    read(Peer);

  // See Program::Assumed.
  Mains = claimants(topic(About::Main));
  if (!DefinesMain)
    return;
  std::vector<UnitId> Apart = Mains;
  for (const Program &P : M.P.Graph.Programs) {
    auto Links = [&](ArrayRef<UnitId> Units) {
      return any_of(P.Images, [&](unsigned I) {
        return holdsOneOf(M.P.Graph.Images[I], Units);
      });
    };
    if (!P.Assumed && Links(M.Own))
      erase_if(Apart, [&](UnitId Peer) { return Links(Peer); });
  }
  for (UnitId Peer : Apart)
    Rivals += Current.erase(Peer);
}

std::optional<std::string> Witnesses::read(UnitId Peer) {
  std::optional<std::string> Bytes =
      Store.load(nameInCache(M.P.Units[Peer]), Checker);
  if (Bytes && mix(0, *Bytes) == Shared.editionOf(Peer))
    return Bytes;
  Current.erase(Peer);
  return std::nullopt;
}

void Witnesses::cover(ArrayRef<UnitId> Peers) {
  // Across a shared library's boundary, a difference may be forgiven.
  for (bool SameImage : {true, false}) {
    auto Eligible = make_filter_range(Peers, [&](UnitId Peer) {
      return Current.count(Peer) && bool(Near.count(Peer)) == SameImage;
    });
    if (any_of(Eligible, [&](UnitId Peer) { return Chosen.count(Peer); }))
      return;
    for (UnitId Peer : Eligible) {
      if (std::optional<std::string> Bytes = read(Peer)) {
        Chosen[Peer] = std::move(*Bytes);
        return;
      }
    }
  }
}

void Witnesses::coverEntities() {
  std::set<Key> Templates;
  for (const auto &[Entity, Variants] : Claims.Entities) {
    for (const Variant &V : Variants) {
      auto Differs = [&](const Claim &C) { return C.Value != V.Meaning; };
      for (auto &Other : Shared.lookUp(topic(About::Meaning, Entity), Differs))
        cover(Other.Peers);
      for (Key Template : templatesOf(V))
        Templates.insert(Template);
    }
  }
  auto Unseen = [&](const Claim &C) { return !Offered.count(C.Value); };
  for (Key Template : Templates)
    for (auto &Offer : Shared.lookUp(topic(About::Offer, Template), Unseen))
      cover(Offer.Peers);
}

/// Were each unit that includes a header to examine its partial
/// specializations, each would read most summaries.
bool Witnesses::isFirstToOffer(Key Partial) const {
  std::vector<UnitId> Earlier = claimants(topic(About::Declaration, Partial));
  // Without a link graph, a unit that defines main() meets fewer than others.
  erase_if(Earlier, [&](UnitId Peer) {
    return Peer > M.Own.front() || !Current.count(Peer) ||
           binary_search(Mains, Peer);
  });
  return any_of(M.P.Graph.Images, [&](const Image &I) {
    return holdsOneOf(I, M.Own) && !holdsOneOf(I, Earlier);
  });
}

void Witnesses::coverOffers() {
  for (const auto &[Template, Offers] : Claims.OffersByTemplate) {
    std::optional<std::vector<SharedIndex::Match>> Uses;
    for (Key Partial : make_first_range(Offers)) {
      if (!isFirstToOffer(Partial))
        continue;
      Sponsored.insert(Partial);
      if (!Uses)
        Uses = Shared.lookUp(topic(About::Use, Template));
      std::vector<UnitId> Aware = claimants(topic(About::Declaration, Partial));
      for (SharedIndex::Match Use : *Uses) {
        erase_if(Use.Peers,
                 [&](UnitId Peer) { return binary_search(Aware, Peer); });
        cover(Use.Peers);
      }
    }
  }
}

bool Witnesses::concerns(Key Instantiation, Key Partial) const {
  return Offered.count(Partial) ? Sponsored.count(Partial)
                                : Claims.Entities.count(Instantiation);
}

bool Witnesses::addPrecedent(Key Instantiation, Key Partial) {
  size_t Before = Chosen.size();
  std::vector<UnitId> Aware = claimants(topic(About::Declaration, Partial));
  for (auto &Holders : Shared.lookUp(topic(About::Meaning, Instantiation))) {
    erase_if(Holders.Peers,
             [&](UnitId Peer) { return !binary_search(Aware, Peer); });
    cover(Holders.Peers);
  }
  return Chosen.size() > Before;
}

size_t Witnesses::comparedCount() const {
  return Current.size() -
         count_if(claimants(topic(About::Errors)),
                  [&](UnitId Peer) { return Current.count(Peer); });
}

} // namespace odr
