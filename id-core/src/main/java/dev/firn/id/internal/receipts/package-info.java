/**
 * Not for users: what counters ask of their databases, and the answers. The terms are
 * explained in the package {@code dev.firn.id.block}.
 */
@NullMarked
package dev.firn.id.internal.receipts;

import org.jspecify.annotations.NullMarked;
