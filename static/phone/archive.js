/** The names and contents in an archive made by the build's bundles.py. The contents are not copied. */
export function* unpack(buffer) {
  let at = 4 + new DataView(buffer).getUint32(0, true);
  for (const [name, size] of JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, at - 4)))) {
    yield [name, new Uint8Array(buffer, at, size)];
    at += size;
  }
}
