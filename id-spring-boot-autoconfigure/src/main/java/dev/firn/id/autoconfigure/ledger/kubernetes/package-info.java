/**
 * A ledger in Kubernetes Lease objects. It uses only what fabric8 7 and 8 share, and no
 * Jackson, of which they need different lines.
 */
@NullMarked
package dev.firn.id.autoconfigure.ledger.kubernetes;

import org.jspecify.annotations.NullMarked;
