/**
 * Teaches Hibernate the typed ids. It uses none of the packages beside it.
 */
@NullMarked
package dev.firn.id.autoconfigure.internal.jpa;

import org.jspecify.annotations.NullMarked;
