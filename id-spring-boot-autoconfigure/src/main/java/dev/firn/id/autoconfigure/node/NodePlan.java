package dev.firn.id.autoconfigure.node;

import dev.firn.id.GeneratorBuilder;
import dev.firn.id.IdLayout;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.Zone;
import dev.firn.id.autoconfigure.properties.FirnProperties;
import dev.firn.id.autoconfigure.properties.UnderTest;
import dev.firn.id.internal.text.Setting;
import dev.firn.id.jdbc.JdbcLedger;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.Namespace;
import org.jspecify.annotations.Nullable;

import org.springframework.core.env.Environment;

/**
 * What {@code firn.node.*} comes to on this host.
 *
 * @param source the source's name, never {@code auto}; {@code custom} where the
 * application's own ledger assigns numbers
 * @param ledger where grants are recorded, or null for a fixed number that was given no
 * place
 * @param ledgerIsBean whether the ledger is a bean or a {@link SpareLedger}, and so may
 * stop with other beans
 * @param number the fixed number, or null if the ledger assigns one
 * @param zone this node's zone, if there are zones
 */
public record NodePlan(String source, @Nullable Ledger ledger, boolean ledgerIsBean, @Nullable Integer number,
		@Nullable Zone zone, FirnProperties properties, IdLayout layout) {

	public static final String CUSTOM = "custom";

	/** The source of a test that has no store. */
	static final String MEMORY = "memory";

	/**
	 * Returns a new builder with the application's settings, ledger and zone, but no
	 * number or runway.
	 */
	public GeneratorBuilder builder() {
		GeneratorBuilder builder = this.properties.builder(this.layout);
		if (this.ledger != null) {
			builder.ledger(this.ledger);
		}
		if (this.zone != null) {
			builder.zone(this.zone);
		}
		return builder;
	}

	SnowflakeGenerator start(NodeProperties node, Setting.Names names, Environment environment) {
		// Tests run side by side with one number, and must leave nothing behind.
		if (this.ledger == null && this.number != null && !UnderTest.is(environment)) {
			DefaultRecord record = DefaultRecord.of(environment, this.layout, this.number);
			SnowflakeGenerator recorded = (record != null)
					? record.start(builder(node, names), new Namespace(this.properties.namespace()), this.number)
					: null;
			if (recorded != null) {
				return recorded;
			}
		}
		return builder(node, names).start();
	}

	private GeneratorBuilder builder(NodeProperties node, Setting.Names names) {
		GeneratorBuilder builder = builder().settingNames(names);
		node.applyRunway(builder);
		return (this.number != null) ? builder.number(this.number) : builder;
	}

	/** Tells whether nodes on other machines see the ledger. */
	public boolean isShared() {
		return this.ledger != null && !this.ledger.isLocal();
	}

	/** Returns the start-up line, which ends in what a local ledger cannot promise. */
	String describe(int grantedNumber) {
		String line = "Firn issues ids as node number " + grantedNumber + " (source " + this.source
				+ ((this.zone != null) ? ", zone " + this.zone.name() : "") + ", namespace "
				+ this.properties.namespace() + ") with layout " + this.layout;
		// A ledger in memory has a warning of its own.
		return (isShared() || this.ledger instanceof JdbcLedger || this.source.equals(MEMORY)) ? line
				: line + ". It cannot see a second holder of this number on another machine: "
						+ ((this.number != null) ? "give each node its own number" : "give each machine its own zone");
	}

}
