// The one place where paths of the disk are compared. Windows and macOS ignore letter case, macOS also how an accent
// is encoded, and tools on Windows differ in their slashes and in the case of the drive.

/** What all spellings of a path share. */
export const foldPath = (path: string): string => path.replaceAll('\\', '/').normalize().toLowerCase();

export const isSamePath = (left: string, right: string): boolean => foldPath(left) === foldPath(right);

/** The rest of a path below a root that ends in a slash. Any other path stays as it is. */
export const belowRoot = (root: string, path: string): string =>
  /^([/\\]|\w:)/.test(path) && isSamePath(root, path.slice(0, root.length))
    ? path.slice(root.length).replaceAll('\\', '/')
    : path;
