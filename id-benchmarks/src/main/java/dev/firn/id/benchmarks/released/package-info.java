/** The speed of the present code beside the release's, in one JVM. */
@NullMarked
package dev.firn.id.benchmarks.released;

import org.jspecify.annotations.NullMarked;
