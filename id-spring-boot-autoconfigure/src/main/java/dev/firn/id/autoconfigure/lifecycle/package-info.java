/**
 * Not for users: gives up node numbers and blocks at a stop or a checkpoint.
 */
@NullMarked
package dev.firn.id.autoconfigure.lifecycle;

import org.jspecify.annotations.NullMarked;
