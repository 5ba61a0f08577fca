/**
 * What an id looks like from outside, whichever library writes or reads it.
 */
@NullMarked
package dev.firn.id.autoconfigure.internal.form;

import org.jspecify.annotations.NullMarked;
