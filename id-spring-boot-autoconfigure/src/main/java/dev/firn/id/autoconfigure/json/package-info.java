/**
 * Which values are ids when they leave the application, whatever library writes them.
 */
@NullMarked
package dev.firn.id.autoconfigure.json;

import org.jspecify.annotations.NullMarked;
