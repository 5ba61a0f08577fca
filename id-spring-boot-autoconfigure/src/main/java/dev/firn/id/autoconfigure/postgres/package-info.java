/**
 * Not for users: installs {@code firn_next_id()}.
 */
@NullMarked
package dev.firn.id.autoconfigure.postgres;

import org.jspecify.annotations.NullMarked;
