package dev.firn.id.autoconfigure.node;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;
import org.jspecify.annotations.Nullable;

/**
 * Reads a source's ledger while another is in use, and creates nothing in its store.
 *
 * @param source the source's name
 * @param records finds the client among the beans without calling it, or gives null if
 * the application has none. A store without Firn's tables has no records.
 */
public record LedgerReader(String source, Supplier<@Nullable Function<Namespace, List<NodeRecord>>> records) {

}
