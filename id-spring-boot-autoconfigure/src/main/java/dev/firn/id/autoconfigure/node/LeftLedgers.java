package dev.firn.id.autoconfigure.node;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

import javax.sql.DataSource;

import dev.firn.id.StartRefusedException;
import dev.firn.id.Zone;
import dev.firn.id.autoconfigure.database.FirnDatabase;
import dev.firn.id.autoconfigure.database.KnownDatabase;
import dev.firn.id.autoconfigure.database.OtherStores;
import dev.firn.id.autoconfigure.properties.UnderTest;
import dev.firn.id.internal.host.Background;
import dev.firn.id.internal.text.Setting;
import dev.firn.id.internal.text.Text;
import dev.firn.id.ledger.FileLedger;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;

import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.env.Environment;

/**
 * Refuses a start while nodes on another of the application's stores hold numbers that
 * this node could be given. Neither ledger would ever know of the other.
 */
record LeftLedgers(NodePlan plan, Setting.Names names, NodeProperties node, FirnDatabase database,
		Environment environment, ConfigurableListableBeanFactory beans) {

	void requireNoHolderInRange() {
		List<PossibleLedger> others = others();
		if (!others.stream().allMatch(PossibleLedger::usual) && !isFirstStartHere()) {
			others = others.stream().filter(PossibleLedger::usual).toList();
		}
		this.beans.getBean(OtherStores.class)
			.ask(others, (other) -> other.records().apply(namespace()))
			.forEach((other, records) -> {
				List<NodeRecord> live = records.stream()
					.filter((record) -> isInRange(record) && PossibleLedger.mayBeIssuing(record))
					.toList();
				List<NodeRecord> strangers = live.isEmpty() ? live : PossibleLedger.newsTo(ownRecords(), live);
				if (!strangers.isEmpty()) {
					throw refusal(other, strangers);
				}
			});
	}

	private List<PossibleLedger> others() {
		String source = this.plan.source();
		DataSource used = source.equals("jdbc") ? this.database.dataSource() : null;
		List<PossibleLedger> others = new ArrayList<>();
		KnownDatabase.in(this.beans)
			.stream()
			.filter((known) -> !known.dataSource().equals(used))
			.forEach((known) -> others.add(PossibleLedger.in(known, this.database.tablePrefix())));
		if (this.beans.getBeanNamesForType(DataSource.class).length == 0 && !UnderTest.is(this.environment)) {
			DisplacedDataSource.in(this.environment)
				.ifPresent((displaced) -> others
					.add(PossibleLedger.in(displaced, DisplacedDataSource.NAME, true, this.database.tablePrefix())));
		}
		List<String> spares = this.beans.getBeanProvider(SpareLedger.class).stream().map(SpareLedger::source).toList();
		this.beans.getBeanProvider(LedgerReader.class)
			.orderedStream()
			.filter((reader) -> !reader.source().equals(source))
			.forEach((reader) -> PossibleLedger.of(reader, spares.contains(reader.source())).ifPresent(others::add));
		String directory = this.node.directory();
		if (directory != null && !(this.plan.ledger() instanceof FileLedger)) {
			others.add(PossibleLedger.in(directory));
		}
		return others;
	}

	/** If the ledger cannot be read, the claim will say why. */
	private boolean isFirstStartHere() {
		try {
			return this.plan.ledger() != null && ownRecords().stream().noneMatch(this::isInRange);
		}
		catch (LedgerException ex) {
			return true;
		}
	}

	/** On another thread: a ledger may hang, and never expects a caller's transaction. */
	private List<NodeRecord> ownRecords() {
		Ledger ledger = this.plan.ledger();
		if (ledger == null) {
			return List.of();
		}
		FutureTask<List<NodeRecord>> records = new FutureTask<>(() -> ledger.records(namespace()));
		Background.daemon("firn-ledger", records).start();
		try {
			return records.get(30, TimeUnit.SECONDS);
		}
		catch (ExecutionException | TimeoutException ex) {
			throw new LedgerException(
					"The ledger cannot be read. " + Text.causeOf(Objects.requireNonNullElse(ex.getCause(), ex)), ex);
		}
		catch (InterruptedException ex) {
			Thread.currentThread().interrupt();
			throw new StartRefusedException("Interrupted while reading the ledger.", "Start again.", ex);
		}
	}

	private boolean isInRange(NodeRecord record) {
		Integer fixed = this.plan.number();
		Zone zone = this.plan.zone();
		return (fixed != null) ? fixed == record.number() : zone == null || zone.contains(record.number());
	}

	private Namespace namespace() {
		return new Namespace(this.plan.properties().namespace());
	}

	private StartRefusedException refusal(PossibleLedger other, List<NodeRecord> holders) {
		List<Integer> numbers = holders.stream().map(NodeRecord::number).sorted().toList();
		long lastCeiling = holders.stream().mapToLong(NodeRecord::ceiling).max().orElseThrow();
		return new StartRefusedException(
				"Namespace '" + namespace() + "' has another ledger, in " + other
						+ ", with live holders of the node numbers " + Text.brief(numbers.toString())
						+ ". This node's ledger (source " + this.plan.source()
						+ ") does not know them, so it could make the same ids.",
				"""
						Take one of these ways:
						  - Go back to that ledger, with firn.node.source and @FirnDataSource as they were.
						  - To move, give the nodes of each ledger a range of their own, with firn.node.zones and firn.node.zone.
						  - Or stop those nodes first. If they have crashed, delete their records there; they last until %s.
						  - If they are another service's, and its ids never meet yours, set another %s."""
					.formatted(Text.time(lastCeiling), this.names.of(Setting.NAMESPACE)));
	}

}
