/** Whether a version of Node is in a range such as "^20.19.0 || >=24". */
export function isSupported(version, range) {
  const [major, minor] = version.split('.').map(Number);
  return range.split(' || ').some((part) => {
    const [least, leastMinor = 0] = part.match(/\d+/g).map(Number);
    return major === least ? minor >= leastMinor : major > least && part.startsWith('>=');
  });
}
