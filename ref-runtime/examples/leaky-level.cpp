// Unloads a game level that leaks, and lets the memory analyzer say why.
//
//   refs-leaky-level [report.html | report.json | report.txt]
#include <refs/Analyzer.h>
#include <refs/Ref.h>

#include <functional>
#include <iostream>
#include <map>
#include <string>
#include <vector>

using refs::Ref;
using refs::RefCounterable;
using refs::WeakRef;

struct Texture : RefCounterable {
  explicit Texture(std::size_t Side) : Pixels(Side * Side * 4) {}
  std::vector<char> Pixels;
};

struct Mesh : RefCounterable {
  explicit Mesh(std::size_t Vertices) : Positions(Vertices * 3) {}
  std::vector<float> Positions;
};

struct Enemy : RefCounterable {
  Ref<Mesh> Shape = mmake<Mesh>(600);
  Ref<Texture> Skin;
};

struct Door : RefCounterable {
  Ref<Mesh> Shape = mmake<Mesh>(2000);
  std::function<void()> OnOpen;
};

struct Level : RefCounterable {
  Ref<Texture> Lightmap;
  std::vector<Ref<Enemy>> Enemies;
  Ref<Door> Exit;
};

static Ref<Level> loadLevel(int Enemies, const Ref<Texture> &Skin) {
  Ref<Level> Loaded = mmake<Level>();
  Loaded->Lightmap = mmake<Texture>(192);
  for (int I = 0; I < Enemies; ++I) {
    Loaded->Enemies.push_back(mmake<Enemy>());
    Loaded->Enemies.back()->Skin = Skin;
  }
  Loaded->Exit = mmake<Door>();
  // The leak: the level owns the door, whose callback owns the level.
  Loaded->Exit->OnOpen = [Loaded] { Loaded->Enemies.clear(); };
  return Loaded;
}

int main(int Argc, char **Argv) {
  std::map<std::string, Ref<Texture>> Cache;
  Ref<Level> Current;
  refs::MemoryRoot CacheRoot("texture cache", Cache);
  refs::MemoryRoot LevelRoot("current level", Current);

  Cache["sky"] = mmake<Texture>(256);
  Cache["font"] = mmake<Texture>(128);
  Cache["orc"] = mmake<Texture>(160);
  Current = loadLevel(12, Cache["orc"]);
  WeakRef<Enemy> LastTarget = Current->Enemies.back();
  Current->Enemies.pop_back();
  refs::MemorySnapshot Before = refs::takeMemorySnapshot();

  Current = loadLevel(40, Cache["orc"]);
  refs::MemorySnapshot After = refs::takeMemorySnapshot();

  if (Argc < 2) {
    refs::writeText(std::cout, After, &Before);
  } else if (auto Error = refs::saveMemoryReport(Argv[1], After, &Before)) {
    std::cerr << "cannot write '" << Argv[1] << "': " << Error.message()
              << '\n';
    return 1;
  }
}
