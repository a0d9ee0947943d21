"""Where a course's files are: in its own folder, or else in that of a course which it extends."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Layers:
    """A file's name is its path from a course's folder, with forward slashes."""

    roots: tuple[Path, ...]  # first the course that extends no other, and last the course's own folder

    def versions(self, name: str) -> list[Path]:
        """The file in each folder that has it, in the order of `roots`."""
        return [root / name for root in self.roots if (root / name).is_file()]

    def file(self, name: str) -> Path:
        """The version that counts. If there is none, the place where the course's own would be."""
        return (self.versions(name) or [self.roots[-1] / name])[-1]

    def all_versions(self, pattern: str) -> list[Path]:
        return [path for root in self.roots for path in sorted(root.glob(pattern))]

    def files(self, pattern: str) -> list[Path]:
        """The version that counts of each file that matches."""
        if len(self.roots) == 1:
            return self.all_versions(pattern)
        found = {path.relative_to(root): path for root in self.roots for path in root.glob(pattern)}
        return [found[name] for name in sorted(found)]

    def depth(self, path: Path) -> int:
        """The position in `roots` of the folder that a file belongs to. One may lie inside another."""
        if len(self.roots) == 1:
            return 0
        holders = [root for root in self.roots if path.is_relative_to(root)]
        return self.roots.index(max(holders, key=lambda root: len(root.parts)))

    def name_of(self, path: Path) -> str:
        return path.relative_to(self.roots[self.depth(path)]).as_posix()

    def is_own(self, path: Path) -> bool:
        return self.depth(path) == len(self.roots) - 1

    def shown(self, path: Path) -> str:
        """For a message. An inherited file is given in full, so that nobody looks for it in the course."""
        return self.name_of(path) if self.is_own(path) else str(path)
