/**
 * Not for users: what the ledgers that keep records as text share.
 */
@NullMarked
package dev.firn.id.internal.store;

import org.jspecify.annotations.NullMarked;
