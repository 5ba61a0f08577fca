/**
 * Not for users: where health, meters and events are made. Uses any package beside it.
 */
@NullMarked
package dev.firn.id.autoconfigure.actuator;

import org.jspecify.annotations.NullMarked;
