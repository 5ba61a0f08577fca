/**
 * Not for users: what the ledgers share.
 */
@NullMarked
package dev.firn.id.internal.store;

import org.jspecify.annotations.NullMarked;
