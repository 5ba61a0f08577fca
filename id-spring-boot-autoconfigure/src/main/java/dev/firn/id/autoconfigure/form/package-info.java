/**
 * The outside form of ids in JSON and URLs, and the keys that hide them.
 */
@NullMarked
package dev.firn.id.autoconfigure.form;

import org.jspecify.annotations.NullMarked;
