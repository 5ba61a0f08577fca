package dev.firn.id.autoconfigure.node;

import java.util.Map;
import java.util.Objects;
import java.util.Optional;

import dev.firn.id.IdLayout;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.autoconfigure.Zones;
import dev.firn.id.autoconfigure.database.FirnDatabase;
import dev.firn.id.autoconfigure.properties.FirnProperties;
import dev.firn.id.autoconfigure.properties.GeneratorKeys;
import dev.firn.id.ledger.Ledger;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.env.Environment;

/**
 * Starts each named generator as the unnamed one is started. Each has a plan of its own,
 * since a number or a zone that fits one layout may not fit another.
 */
record NodeSource(NodeProperties node, Zones zones, FirnDatabase database, Environment environment,
		Optional<Ledger> ledger, ConfigurableListableBeanFactory beans) implements GeneratorStarter {

	private static final Log logger = LogFactory.getLog(GeneratorConfiguration.LOG);

	@Override
	public Started start(GeneratorKeys keys, FirnProperties properties, IdLayout layout) {
		ZoneRanges.parse(Objects.requireNonNullElse(this.node.zones(), Map.of()), layout);
		NodePlan plan = GeneratorConfiguration.plan(properties, this.node, layout, this.zones, this.database,
				this.environment, this.ledger, this.beans);
		SnowflakeGenerator generator = GeneratorConfiguration.start(plan, keys.names(), this.node, this.database,
				this.environment, this.beans);
		logger.info(keys.say(plan.describe(generator.status().number())
				+ ". Ids of different namespaces can be equal, so never mix these with another generator's"));
		generator.status().warnings().stream().map(keys::say).forEach(logger::warn);
		// The core's log line names only the node number, which does not tell the
		// generators apart.
		generator.incidents()
			.subscribe((incident) -> logger.warn(keys.say("the incident " + incident.kind()
					+ ((incident.number() != null) ? " of node number " + incident.number() : "") + " at "
					+ incident.at() + " is in namespace " + properties.namespace())));
		return new Started(generator, plan.source());
	}

}
