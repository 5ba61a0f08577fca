package dev.firn.id.autoconfigure.node;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

import javax.sql.DataSource;

import dev.firn.id.autoconfigure.database.KnownDatabase;
import dev.firn.id.internal.text.Text;
import dev.firn.id.jdbc.JdbcLedger;
import dev.firn.id.ledger.FileLedger;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/**
 * A store in which this application's nodes may keep their ledger, or may have kept it.
 *
 * @param name as messages have it
 * @param usual whether {@code auto} could have chosen it
 * @param records reads, and creates nothing
 */
record PossibleLedger(String name, boolean usual, Function<Namespace, List<NodeRecord>> records) {

	private static final Log logger = LogFactory.getLog(GeneratorConfiguration.LOG);

	static PossibleLedger in(KnownDatabase database, String tablePrefix) {
		return in(database.dataSource(), database.toString(), database.isUsual(), tablePrefix);
	}

	/** A {@link JdbcLedger} would fail on a missing table, and warn of other schemas. */
	static PossibleLedger in(DataSource dataSource, String name, boolean usual, String tablePrefix) {
		return new PossibleLedger(name, usual,
				(namespace) -> KnownDatabase.select(dataSource,
						"node_number, record_version, ceiling_ms, holder, zone_name, heartbeat_ms, released",
						tablePrefix + "node", " WHERE namespace = '" + namespace + "'",
						(row) -> new NodeRecord(row.getInt(1), row.getLong(2), row.getLong(3),
								Objects.toString(row.getString(4), ""), row.getString(5), row.getLong(6),
								row.getBoolean(7))));
	}

	static PossibleLedger in(String directory) {
		return new PossibleLedger("firn.node.directory", true,
				(namespace) -> new FileLedger(Path.of(directory)).records(namespace));
	}

	/** Is empty if the application has no such client, or none that Firn could use. */
	static Optional<PossibleLedger> of(LedgerReader reader, boolean usual) {
		try {
			return Optional.ofNullable(reader.records().get())
				.map((records) -> new PossibleLedger("the store of the source " + reader.source(), usual, records));
		}
		catch (RuntimeException ex) {
			logger.info("Did not look for a ledger of the source " + reader.source() + ". " + Text.causeOf(ex));
			return Optional.empty();
		}
	}

	/**
	 * Returns the records that another ledger lacks, or has only in an older state. There
	 * are none if two pools, two drivers or a replica lead to the same ledger.
	 * @param others what that ledger held when it was read, which must be after these
	 */
	static List<NodeRecord> newsTo(List<NodeRecord> others, List<NodeRecord> records) {
		Map<Integer, Long> heard = others.stream()
			.collect(Collectors.toMap(NodeRecord::number, NodeRecord::heartbeat, Math::max));
		return records.stream()
			.filter((record) -> record.heartbeat() > heard.getOrDefault(record.number(), Long.MIN_VALUE))
			.toList();
	}

	/** A holder that is cut off from its ledger goes on until the ceiling. */
	static boolean mayBeIssuing(NodeRecord record) {
		return !record.released() && record.ceiling() >= System.currentTimeMillis();
	}

	@Override
	public String toString() {
		return this.name;
	}

}
