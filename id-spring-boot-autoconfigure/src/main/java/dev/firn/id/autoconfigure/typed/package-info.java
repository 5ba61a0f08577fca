/**
 * The one registry of id types, with their keys and their texts.
 */
@NullMarked
package dev.firn.id.autoconfigure.typed;

import org.jspecify.annotations.NullMarked;
