// Where a cut lies between the root, at 0, and the leaves, at 1. Most merges of a real
// tree have nearly the same height, so the scale follows their order instead: the cube
// root of the number of clusters gives room both to the trunk and to the twigs.

export const placeOf = (k, leaves) => (Math.cbrt(k) - 1) / (Math.cbrt(leaves + 1) - 1);

export const cutAt = (place, leaves) => Math.min(Math.max(Math.round((1 + place * (Math.cbrt(leaves + 1) - 1)) ** 3 - 0.5), 1), leaves);

/** A cut into k passes between the merges that split at k and at k + 1. */
export const cutPlace = (k, leaves) => placeOf(k + 0.5, leaves);
