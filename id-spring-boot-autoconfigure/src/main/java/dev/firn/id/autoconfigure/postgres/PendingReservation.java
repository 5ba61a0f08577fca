package dev.firn.id.autoconfigure.postgres;

import dev.firn.id.Fleet;
import dev.firn.id.IdLayout;
import dev.firn.id.Reservation;
import dev.firn.id.postgres.IdFunction;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/**
 * A number reserved for {@code firn_next_id()}. Closing gives it back, unless a function
 * may be stamping with it.
 */
final class PendingReservation implements AutoCloseable {

	private static final Log logger = LogFactory.getLog(PendingReservation.class);

	private final Fleet fleet;

	private final Reservation reservation;

	private ReservationState state = ReservationState.UNUSED;

	PendingReservation(Fleet fleet, Reservation reservation) {
		this.fleet = fleet;
		this.reservation = reservation;
	}

	int number() {
		return this.reservation.number();
	}

	String script(IdLayout layout, long copiedAt) {
		return IdFunction.script(layout, this.reservation, copiedAt);
	}

	/** For the time from sending a commit until its outcome is known. */
	void doubt() {
		this.state = ReservationState.IN_DOUBT;
	}

	boolean isInDoubt() {
		return this.state == ReservationState.IN_DOUBT;
	}

	void settle(boolean used) {
		this.state = used ? ReservationState.USED : ReservationState.UNUSED;
	}

	@Override
	public void close() {
		String stays = "Node number " + number() + " stays reserved for firn_next_id(), ";
		if (isInDoubt()) {
			logger
				.warn(stays + "which may have been installed. If the next start names another number, free this one.");
		}
		else if (this.state == ReservationState.UNUSED) {
			try {
				this.fleet.free(number(), true);
			}
			catch (RuntimeException ex) {
				logger.warn(stays + "which does not use it. Free it once the ledger is back.", ex);
			}
		}
	}

	private enum ReservationState {

		UNUSED, IN_DOUBT, USED

	}

}
