/**
 * Takes over MyBatis-Plus's {@code IdType.ASSIGN_ID}, when asked to.
 */
@NullMarked
package dev.firn.id.autoconfigure.mybatisplus;

import org.jspecify.annotations.NullMarked;
