package dev.firn.id.autoconfigure.node;

import java.util.ArrayList;
import java.util.List;

import dev.firn.id.ledger.FileLedger;
import org.apache.commons.logging.LogFactory;

import org.springframework.beans.factory.SmartInitializingSingleton;

/**
 * Names the node's number, zone or directory where it is set and not read, since its
 * owner believes in a protection that is not there.
 *
 * @param warnings for the log and for health
 */
public record IgnoredSettings(List<String> warnings) implements SmartInitializingSingleton {

	/** A plan always follows the number and the zone, or refuses them. */
	static IgnoredSettings by(NodePlan plan, NodeProperties node) {
		boolean usesDirectory = plan.ledger() instanceof FileLedger && !plan.ledgerIsBean();
		if (node.directory() == null || usesDirectory) {
			return new IgnoredSettings(List.of());
		}
		return new IgnoredSettings(List.of("firn.node.directory has no effect: the node source is " + plan.source()
				+ ", and its ledger is kept elsewhere."));
	}

	public static IgnoredSettings byOwnGenerator(NodeProperties node) {
		List<String> keys = new ArrayList<>();
		if (node.directory() != null) {
			keys.add("firn.node.directory");
		}
		if (node.number() != null) {
			keys.add("firn.node.number");
		}
		if (node.zone() != null) {
			keys.add("firn.node.zone");
		}
		return new IgnoredSettings(keys.stream()
			.map((key) -> key + " has no effect: the application's own SnowflakeGenerator bean replaces Firn's. "
					+ "If it is for another purpose, declare it with @Bean(defaultCandidate = false).")
			.toList());
	}

	@Override
	public void afterSingletonsInstantiated() {
		this.warnings.forEach(LogFactory.getLog(GeneratorConfiguration.LOG)::warn);
	}

}
