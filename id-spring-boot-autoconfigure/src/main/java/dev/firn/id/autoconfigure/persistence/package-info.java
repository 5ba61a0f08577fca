/**
 * What the generating annotations mean, for every store that saves objects.
 */
@NullMarked
package dev.firn.id.autoconfigure.persistence;

import org.jspecify.annotations.NullMarked;
