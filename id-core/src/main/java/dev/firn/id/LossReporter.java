package dev.firn.id;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Instant;

import dev.firn.id.Tenure.Finding;
import dev.firn.id.incident.Incident;
import dev.firn.id.incident.Incident.Kind;
import dev.firn.id.internal.IncidentLog;
import dev.firn.id.internal.text.Text;
import dev.firn.id.ledger.NodeRecord;

/** Tells people what became of this node's number. */
record LossReporter(IdLayout layout, IncidentLog incidents) {

	private static final Logger logger = System.getLogger(SnowflakeGenerator.class.getName());

	void wentBack(Tenure held, BothClocks now) {
		int number = held.claim().number();
		this.incidents.report(new Incident(Kind.LEDGER_WENT_BACK, at(now), number, null, null, null),
				"The ledger has lost writes that it confirmed for node number " + number
						+ ", as it does in a restore or a failover.");
	}

	void lost(Tenure held, NodeRecord found, Finding finding, BothClocks now) {
		int number = held.claim().number();
		String other = Text.printable(ClaimMark.nameIn(found));
		logger.log(Level.WARNING, () -> "Lost node number " + number + ": its ledger record "
				+ ((finding == Finding.FREED) ? "was freed" : "was overwritten, and names " + other));
		if (finding == Finding.FREED) {
			return;
		}
		long first = Math.max(held.sharedAbove(found), held.grant().floor()) + 1;
		long last = held.grant().end();
		if (first <= last) {
			long epoch = this.layout.epochMillis();
			this.incidents.report(
					new Incident(Kind.NUMBER_SHARED, at(now), number, null,
							this.layout.compose(first - epoch, number, 0),
							this.layout.compose(last - epoch, number, this.layout.idsPerMillisecond() - 1)),
					"Node number " + number + " was given to " + other + " while this node was using it.");
		}
		else if (held.wasTakenAfterALoss(found)) {
			wentBack(held, now);
		}
	}

	private static Instant at(BothClocks now) {
		return Instant.ofEpochMilli(now.node());
	}

}
