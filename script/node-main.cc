// The program for a Node that is a shared library. It offers the file SNAPSHOT as the snapshot that is built in.
#include <node.h>

namespace node {
struct SnapshotBuilder {
  static const SnapshotData* GetEmbeddedSnapshotData();
};

// The library expects its program to define this. The `--snapshot-blob` option will not do: workers refuse it.
const SnapshotData* SnapshotBuilder::GetEmbeddedSnapshotData() {
  static const EmbedderSnapshotData* const loaded = [] {
    FILE* file = fopen(SNAPSHOT, "rb");
    if (!file) return static_cast<const EmbedderSnapshotData*>(nullptr);
    const EmbedderSnapshotData* data = EmbedderSnapshotData::FromFile(file).release();
    fclose(file);
    return data;
  }();
  // What the library wants is the wrapper's first member, which is private.
  return loaded ? *reinterpret_cast<const SnapshotData* const*>(loaded) : nullptr;
}
}

int main(int argc, char** argv) { return node::Start(argc, argv); }
