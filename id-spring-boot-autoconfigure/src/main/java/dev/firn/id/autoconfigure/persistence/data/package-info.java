/**
 * What the Spring Data integrations share. It uses Spring Data Commons, no store, and of
 * the packages beside it only {@code mapping}.
 */
@NullMarked
package dev.firn.id.autoconfigure.persistence.data;

import org.jspecify.annotations.NullMarked;
