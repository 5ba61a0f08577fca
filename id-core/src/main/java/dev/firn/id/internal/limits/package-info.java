/**
 * Not for users: limits that several of Firn's packages enforce.
 */
@NullMarked
package dev.firn.id.internal.limits;

import org.jspecify.annotations.NullMarked;
