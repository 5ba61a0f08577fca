package dev.firn.id.internal.seal;

/**
 * What a store has on record about itself.
 *
 * @param signs where it was when it was sealed
 * @param copiedAt when it was last found to be a copy, in Unix milliseconds, or 0. Each
 * copy has a higher value than the one before.
 */
public record Seal(Signs signs, long copiedAt) {

}
