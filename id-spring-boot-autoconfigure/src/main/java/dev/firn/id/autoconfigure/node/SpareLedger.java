package dev.firn.id.autoconfigure.node;

import java.util.function.Supplier;

import dev.firn.id.ledger.Ledger;
import org.jspecify.annotations.Nullable;

/**
 * A ledger that the source {@code auto} may choose in place of a DataSource's, and which
 * has a {@link LedgerReader} too. It is no {@link Ledger} bean, since a bean's condition
 * cannot see a DataSource that is defined later, and a node that left its fleet's ledger
 * would repeat ids.
 *
 * @param source the source's name
 * @param ledger makes the ledger, or gives null if the application has no such store
 */
public record SpareLedger(String source, Supplier<@Nullable Ledger> ledger) {

}
