package dev.firn.id.autoconfigure.internal.health;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

import dev.firn.id.IdLayout;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.StartRefusedException;
import dev.firn.id.autoconfigure.internal.binding.BeanNames;
import dev.firn.id.autoconfigure.internal.binding.KnownKeys;
import dev.firn.id.autoconfigure.internal.binding.PropertyText;
import dev.firn.id.autoconfigure.internal.layout.LayoutProperties;
import dev.firn.id.autoconfigure.internal.node.GeneratorConfiguration;
import dev.firn.id.autoconfigure.internal.node.NodePlan;
import dev.firn.id.autoconfigure.internal.node.NodeProperties;
import dev.firn.id.autoconfigure.internal.postgres.PostgresProperties;
import dev.firn.id.block.BlockStore;
import dev.firn.id.internal.receipts.ReceiptStore;
import dev.firn.id.jdbc.JdbcLedger;
import dev.firn.id.ledger.FileLedger;
import dev.firn.id.ledger.Ledger;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;

/**
 * Names, in the log and in health, each setting that is set and has no effect, since its
 * owner believes in a protection that is not there. Values stay out: some are passwords.
 */
public final class IdleSettings implements SmartInitializingSingleton, HealthPart {

	private static final Log logger = LogFactory.getLog(IdleSettings.class);

	private final ConfigurableListableBeanFactory beans;

	private final Binder binder;

	/** Each key leaves with the first reason that is found for it. */
	private final List<String> setKeys = new ArrayList<>();

	private final List<String> found = new ArrayList<>();

	private volatile List<String> warnings = List.of();

	public IdleSettings(ConfigurableListableBeanFactory beans, Environment environment) {
		this.beans = beans;
		this.binder = Binder.get(environment);
	}

	@Override
	public void afterSingletonsInstantiated() {
		KnownKeys.NAMES.stream().filter(this::isSet).forEach(this.setKeys::add);
		SnowflakeGenerator used = this.beans.getBeanProvider(SnowflakeGenerator.class).getIfUnique();
		NodePlan plan = this.beans.getBeanProvider(NodePlan.class).getIfAvailable();
		if (plan == null || !this.beans.getBean(BeanNames.GENERATOR).equals(used)) {
			besideOwnGenerator(used);
		}
		else {
			besideFirnsGenerator(plan);
		}
		besideSchemes(plan);
		this.warnings = List.copyOf(this.found);
		this.warnings.forEach(logger::warn);
	}

	private void besideOwnGenerator(@Nullable SnowflakeGenerator used) {
		List<String> keys = new ArrayList<>(List.of("namespace"));
		// Named generators go on reading these.
		if (!hasNamedGenerators()) {
			keys.addAll(List.of("counter-start", "clock", "node.number", "node.directory", "node.network", "node.zone",
					"node.runway"));
		}
		// The application may have built its generator on Firn's ledger or layout.
		if (!hasNamedGenerators() && GeneratorConfiguration.offers(this.beans)
			.keySet()
			.stream()
			.allMatch((name) -> this.beans.getDependentBeans(name).length == 0)) {
			keys.addAll(List.of("node.source", "zookeeper", "kubernetes"));
		}
		if (used == null || !isConfigured(used.layout())) {
			keys.add("layout");
		}
		idle("the application's own SnowflakeGenerator bean replaces Firn's. If it is for another purpose, declare it "
				+ "with @Bean(defaultCandidate = false)", keys.toArray(String[]::new));
	}

	private void besideFirnsGenerator(NodePlan plan) {
		if (!isConfigured(plan.layout())) {
			idle("the application's own IdLayout bean decides the layout", "layout");
		}
		if (this.beans.getBeanNamesForType(Ledger.class).length > 0
				&& GeneratorConfiguration.offers(this.beans).isEmpty()) {
			String reason = "the application's own Ledger bean keeps the grants";
			idle(reason, "node.directory", "zookeeper", "kubernetes");
			if (Set.of("jdbc", "r2dbc", "mongodb", "file", "redis", "zookeeper", "kubernetes")
				.contains(PropertyText.uniform(this.beans.getBean(NodeProperties.class).source()))) {
				idle(reason, "node.source");
			}
		}
		String source = "the node source is " + plan.source();
		if (!(plan.ledger() instanceof FileLedger)) {
			idle(source + ", and only file, static, ordinal and address keep their ledger there", "node.directory");
		}
		if (!plan.source().equals("address")) {
			idle(source + ", not address", "node.network");
		}
		Stream.of("zookeeper", "kubernetes")
			.filter((other) -> !plan.source().equals(other))
			.forEach((other) -> idle(source + ", not " + other, other));
		// A wait of zero is had either way.
		if ((plan.number() == null || plan.isShared())
				&& !plan.properties().clock().startupWait().equals(Duration.ZERO)) {
			idle("only a fixed number without a shared ledger waits at start-up", "clock.startup-wait");
		}
	}

	private void besideSchemes(@Nullable NodePlan plan) {
		if (!this.beans.containsBean(BeanNames.COUNTERS)) {
			idle("the application's own BlockCounters bean replaces Firn's", "block");
		}
		if (!this.beans.containsBean(BeanNames.STORE)) {
			idle("the application's own BlockStore bean keeps the counters", "block.tickets");
			if (this.beans.getBeanProvider(BlockStore.class).stream().noneMatch(ReceiptStore.class::isInstance)) {
				idle("the application's own BlockStore bean keeps no receipts", "block.leap");
			}
			if ((plan == null) ? !hasNamedGenerators() : !plan.source().equals("r2dbc")
					&& (plan.ledgerIsBean() || !(plan.ledger() instanceof JdbcLedger))) {
				idle("Firn sets up neither the ledger nor the counters in a database", "jdbc.initialize-schema",
						"jdbc.table-prefix");
			}
		}
		if (this.beans.getBeanProvider(PostgresProperties.class)
			.stream()
			.noneMatch((postgres) -> postgres.install() || postgres.script() != null)) {
			idle("neither firn.postgres.install nor firn.postgres.script asks for the function", "postgres.number");
		}
	}

	private boolean hasNamedGenerators() {
		return this.beans.containsBean(BeanNames.NODE_SOURCE);
	}

	private boolean isConfigured(IdLayout layout) {
		try {
			return this.beans.getBean(LayoutProperties.class).toLayout().equals(layout);
		}
		catch (IllegalArgumentException | StartRefusedException ex) {
			// Settings that make no layout did not make this one.
			return false;
		}
	}

	/** Reports the keys that are set at or below the given names under {@code firn}. */
	private void idle(String reason, String... names) {
		List<String> keys = this.setKeys.stream()
			.filter((key) -> Stream.of(names).anyMatch((name) -> (key + ".").startsWith("firn." + name + ".")))
			.sorted()
			.toList();
		if (this.setKeys.removeAll(keys)) {
			this.found
				.add(String.join(", ", keys) + ((keys.size() == 1) ? " has" : " have") + " no effect: " + reason + ".");
		}
	}

	/** An empty value is an absent one. */
	private boolean isSet(String key) {
		if (KnownKeys.MAPS.contains(key)) {
			return !KnownKeys.entriesOf(key, this.binder).isEmpty();
		}
		return !this.binder.bind(key, String.class).orElse("").matches("[\\s\"']*");
	}

	@Override
	public void addTo(HealthReport report) {
		this.warnings.forEach(report::warn);
	}

}
