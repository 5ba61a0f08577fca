/**
 * The console: a page for operators, served as the actuator endpoint {@code firnconsole}.
 * Uses the data of health, and nothing uses it.
 */
@NullMarked
package dev.firn.id.autoconfigure.actuator.console;

import org.jspecify.annotations.NullMarked;
