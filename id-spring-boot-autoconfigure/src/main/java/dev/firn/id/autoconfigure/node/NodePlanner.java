package dev.firn.id.autoconfigure.node;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

import javax.sql.DataSource;

import dev.firn.id.IdLayout;
import dev.firn.id.StartRefusedException;
import dev.firn.id.Zone;
import dev.firn.id.autoconfigure.LedgerSource;
import dev.firn.id.autoconfigure.Zones;
import dev.firn.id.autoconfigure.database.FirnDatabase;
import dev.firn.id.autoconfigure.database.KnownDatabase;
import dev.firn.id.autoconfigure.database.OtherStores;
import dev.firn.id.autoconfigure.properties.FirnProperties;
import dev.firn.id.autoconfigure.properties.PropertyText;
import dev.firn.id.autoconfigure.properties.UnderTest;
import dev.firn.id.internal.text.Text;
import dev.firn.id.jdbc.JdbcLedger;
import dev.firn.id.ledger.FileLedger;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.ledger.MemoryLedger;
import dev.firn.id.ledger.Namespace;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.env.Environment;

/**
 * Settles the node source, the ledger, the number and the zone. It writes nothing, since
 * migrations have yet to run.
 */
record NodePlanner(NodeProperties node, IdLayout layout, Zones zones, FirnDatabase database, Environment environment,
		ConfigurableListableBeanFactory beans) {

	private static final String CHOICES = """
			Choose where the number comes from:
			  - Add a DataSource, an R2DBC ConnectionFactory or Spring Data MongoDB, and the database assigns one.
			  - Set firn.node.source to redis, zookeeper or kubernetes, and that coordinator assigns one.
			  - Set firn.node.source to file, and firn.node.directory, for the processes of one machine.
			  - Set firn.node.number to a number that no other process has.
			  - Set firn.node.source to ordinal (a StatefulSet), or to address with firn.node.network.
			  - In a test that is no @SpringBootTest, set firn.node.number=0, or firn.enabled=false if it needs no ids.""";

	NodePlan plan(FirnProperties properties, @Nullable Ledger bean, @Nullable String offeredAs) {
		String name = PropertyText.uniform(this.node.source());
		Source builtIn = Stream.of(Source.values()).filter((it) -> it.toString().equals(name)).findAny().orElse(null);
		if (builtIn == null) {
			// The application's own ledger may stand in for one of Firn's plug-ins.
			if (bean == null || (offeredAs == null
					&& !List.of("r2dbc", "mongodb", "redis", "zookeeper", "kubernetes").contains(name))) {
				throw notOffered(name);
			}
			return new NodePlan(Objects.requireNonNullElse(offeredAs, name), bean, true, this.node.number(),
					zone(this.node.number()), properties, this.layout);
		}
		if (builtIn == Source.AUTO && bean == null) {
			return (this.node.number() != null) ? planOn(detect(), null, properties) : planAssigned(properties);
		}
		return planOn(builtIn, bean, properties);
	}

	/** The plan of {@code auto} where some store has to assign the number. */
	private NodePlan planAssigned(FirnProperties properties) {
		Map<PossibleLedger, NodePlan> candidates = new LinkedHashMap<>();
		DataSource dataSource = this.database.dataSource();
		if (dataSource != null) {
			NodePlan usual = planOn(detect(), null, properties);
			if (isMarked(dataSource)) {
				return usual;
			}
			candidates.put(
					(usual.ledger() instanceof FileLedger)
							? PossibleLedger.in(Objects.requireNonNull(this.node.directory()))
							: PossibleLedger.in(dataSource, "the DataSource", true, this.database.tablePrefix()),
					usual);
		}
		for (SpareLedger spare : this.beans.getBeanProvider(SpareLedger.class).orderedStream().toList()) {
			offer(spare, properties, candidates);
		}
		if (candidates.isEmpty()) {
			return UnderTest.is(this.environment) ? new NodePlan(NodePlan.MEMORY, new MemoryLedger(), false, null,
					zone(null), properties, this.layout) : planOn(detect(), null, properties);
		}
		List<PossibleLedger> stores = List.copyOf(candidates.keySet());
		NodePlan first = candidates.values().iterator().next();
		// A test's database in memory stands in for production's, on purpose.
		if (stores.size() == 1 || (UnderTest.is(this.environment) && diesWithProcess(first))) {
			return first;
		}
		return Objects.requireNonNull(candidates
			.get(new AutoChoice(this.beans.getBean(OtherStores.class), new Namespace(properties.namespace()))
				.among(stores, (store) -> !diesWithProcess(Objects.requireNonNull(candidates.get(store))))));
	}

	private boolean isMarked(DataSource dataSource) {
		return KnownDatabase.in(this.beans)
			.stream()
			.anyMatch((known) -> known.marked() && known.dataSource().equals(dataSource));
	}

	/**
	 * Adds a store to the candidates of {@code auto}. A client that cannot be used fails
	 * the start only if there is no earlier candidate.
	 */
	private void offer(SpareLedger spare, FirnProperties properties, Map<PossibleLedger, NodePlan> candidates) {
		Optional<PossibleLedger> store = this.beans.getBeanProvider(LedgerReader.class)
			.stream()
			.filter((reader) -> reader.source().equals(spare.source()))
			.flatMap((reader) -> PossibleLedger.of(reader, true).stream())
			.findAny();
		Ledger ledger = (candidates.isEmpty() || store.isPresent()) ? spare.ledger().get() : null;
		if (ledger != null) {
			candidates.put(store.orElseThrow(),
					new NodePlan(spare.source(), ledger, true, null, zone(null), properties, this.layout));
		}
	}

	private NodePlan planOn(Source source, @Nullable Ledger bean, FirnProperties properties) {
		Integer number = number(source);
		boolean replaced = bean != null && Set.of(Source.AUTO, Source.JDBC, Source.FILE).contains(source);
		return new NodePlan(replaced ? NodePlan.CUSTOM : source.toString(), (bean != null) ? bean : ledger(source),
				bean != null, number, zone(number), properties, this.layout);
	}

	private StartRefusedException notOffered(String name) {
		return switch (name) {
			case "r2dbc" -> refusal(name, "needs Spring's R2DBC support, which is not on the class path.",
					"Add spring-boot-starter-data-r2dbc and a driver, and set spring.r2dbc.url.");
			case "mongodb" -> refusal(name, "needs Spring Data MongoDB, which is not on the class path.",
					"Add spring-boot-starter-data-mongodb or spring-boot-starter-data-mongodb-reactive.");
			case "redis" -> refusal(name, "needs a RedisConnectionFactory, and there is none.",
					"Add spring-boot-starter-data-redis, and set spring.data.redis.*.");
			case "zookeeper" -> refusal(name, "needs Apache Curator, which is not on the class path.",
					"Add org.apache.curator:curator-framework.");
			case "kubernetes" -> refusal(name, "needs the fabric8 client, which is not on the class path.",
					"Add io.fabric8:kubernetes-client: 7.9 on Spring Boot 3.5, and 8.0 on Spring Boot 4.");
			default -> refusal(this.node.source(), "is not a node source.",
					"Use one of auto, jdbc, r2dbc, mongodb, redis, zookeeper, kubernetes, file, static, ordinal, address, or add the plug-in that offers it.");
		};
	}

	private Source detect() {
		if (this.database.dataSource() != null) {
			if (this.node.directory() == null || !diesWithProcess(jdbcLedger())) {
				return Source.JDBC;
			}
			return (this.node.number() != null) ? Source.STATIC : Source.FILE;
		}
		if (this.node.number() != null) {
			return Source.STATIC;
		}
		throw refusal(Source.AUTO, "finds no DataSource and no firn.node.number, and will not guess a node number.",
				CHOICES);
	}

	private static boolean diesWithProcess(NodePlan plan) {
		return plan.ledger() instanceof JdbcLedger database && diesWithProcess(database);
	}

	private static boolean diesWithProcess(Ledger ledger) {
		try {
			// The one call that connects and uses no table: migrations have yet to run.
			ledger.time();
		}
		catch (LedgerException ex) {
			// The claim reports it. A database in this process is never out of reach.
			return false;
		}
		return ledger.isLocal();
	}

	private @Nullable Integer number(Source source) {
		Integer number = this.node.number();
		if (source == Source.STATIC && number == null) {
			throw refusal(source, "needs firn.node.number, which is not set.",
					"Set it to a number from 0 to " + (this.layout.nodes() - 1) + " that no other process has.");
		}
		if (source != Source.ORDINAL && source != Source.ADDRESS) {
			return number;
		}
		if (number != null) {
			throw refusal(source, "works the number out itself, but firn.node.number is " + number + ".",
					"Remove firn.node.number, or set firn.node.source to static.");
		}
		return (source == Source.ORDINAL) ? ordinal() : address();
	}

	private int ordinal() {
		Zone zone = zone(null);
		return HostOrdinal.number(HostOrdinal.hostName(this.environment), (zone != null) ? zone.first() : 0,
				(zone != null) ? zone.last() : this.layout.nodes() - 1);
	}

	private int address() {
		String network = this.node.network();
		if (network == null) {
			throw refusal(Source.ADDRESS, "needs firn.node.network, which is not set.",
					"Set it to the network that holds all nodes, such as 10.0.4.0/22.");
		}
		int number = HostAddress.number(network, HostAddress.localAddresses(), this.layout);
		Zone zone = zone(number);
		if (zone != null && !zone.contains(number)) {
			throw PropertyText.refusal("firn.node.network", network,
					"gives this host the number " + number + ", outside " + ZoneRanges.range(zone) + " of zone "
							+ zone.name() + ".",
					"Make each zone's range the offsets of its subnet within that network.");
		}
		return number;
	}

	/** A fixed number tells its zone, so only a node without one has to name it. */
	private @Nullable Zone zone(@Nullable Integer number) {
		String name = this.node.zone();
		List<String> names = this.zones.all().stream().map(Zone::name).toList();
		if (name != null) {
			return ZoneRanges.named(this.zones.all(), name)
				.orElseThrow(() -> PropertyText.refusal("firn.node.zone", name, "has no range of node numbers.",
						"Set firn.node.zones." + Text.brief(name) + " to a range within 0-" + (this.layout.nodes() - 1)
								+ (names.isEmpty() ? "." : ", or use one of " + names + ".")));
		}
		if (names.isEmpty()) {
			return null;
		}
		return Optional.ofNullable(number)
			.flatMap(this.zones::of)
			.orElseThrow(() -> new StartRefusedException(
					"firn.node.zone is not set, but firn.node.zones divides the node numbers among " + names
							+ ((number != null) ? ", none of which holds number " + number + "." : "."),
					"Set firn.node.zone to one of them."));
	}

	private @Nullable Ledger ledger(Source source) {
		return (source == Source.JDBC) ? jdbcLedger() : fileLedger(source);
	}

	private Ledger jdbcLedger() {
		DataSource dataSource = this.database.dataSource();
		if (dataSource == null) {
			throw refusal(Source.JDBC, "needs a DataSource, and there is none.",
					"Add spring-boot-starter-jdbc and a driver, and set spring.datasource.url.");
		}
		return new JdbcLedger(dataSource, this.database.tablePrefix(), this.database.createTables());
	}

	private @Nullable Ledger fileLedger(Source source) {
		String directory = this.node.directory();
		String remedy = "Set it to a directory that outlives the process, such as /var/lib/firn.";
		if (directory == null && source == Source.FILE) {
			throw refusal(source, "needs firn.node.directory, which is not set.", remedy);
		}
		try {
			return (directory != null) ? new FileLedger(Path.of(directory)) : null;
		}
		catch (InvalidPathException ex) {
			throw PropertyText.refusal("firn.node.directory", ex.getInput(), "is not a path.", remedy);
		}
	}

	private static StartRefusedException refusal(Object source, String problem, String remedy) {
		return PropertyText.refusal("firn.node.source", source.toString(), problem, remedy);
	}

	/** The sources that need no {@link LedgerSource}. */
	private enum Source {

		AUTO, JDBC, FILE, STATIC, ORDINAL, ADDRESS;

		@Override
		public String toString() {
			return name().toLowerCase(Locale.ROOT);
		}

	}

}
