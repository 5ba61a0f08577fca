package dev.firn.id.autoconfigure.series;

import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;

import dev.firn.id.autoconfigure.persistence.hibernate.HibernateKeyGenerator;
import dev.firn.id.series.SeriesException;
import jakarta.transaction.Synchronization;
import org.hibernate.JDBCException;
import org.hibernate.engine.spi.EntityEntry;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.engine.spi.Status;
import org.hibernate.event.spi.PreInsertEvent;
import org.hibernate.event.spi.PreInsertEventListener;
import org.hibernate.event.spi.PreUpdateEvent;
import org.hibernate.event.spi.PreUpdateEventListener;
import org.hibernate.event.spi.PreUpsertEvent;
import org.hibernate.event.spi.PreUpsertEventListener;
import org.hibernate.exception.LockAcquisitionException;
import org.hibernate.persister.entity.EntityPersister;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.BeanFactory;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.StringUtils;

/**
 * Numbers all of a flush's documents as the first is about to be inserted, ahead of Bean
 * Validation. Each method returns false, which lets the statement run.
 */
final class FlushListener implements PreInsertEventListener, PreUpdateEventListener, PreUpsertEventListener {

	/** Its return type differs between Hibernate 6 and 7. */
	private final Method getSession = ClassUtils.getMethod(PreInsertEvent.class, "getSession");

	private final Map<Object, InTransaction> open = Collections.synchronizedMap(new WeakHashMap<>());

	private final Map<String, Numbering> declared = new ConcurrentHashMap<>();

	private final Map<String, List<NumberedAttribute>> numbered;

	/** Takes the numbered attributes by entity name. */
	FlushListener(Map<String, List<NumberedAttribute>> numbered) {
		this.numbered = numbered;
	}

	@Override
	public boolean onPreInsert(PreInsertEvent event) {
		if (!attributesOf(event.getPersister()).isEmpty() && ReflectionUtils.invokeMethod(this.getSession,
				event) instanceof SharedSessionContractImplementor session) {
			// A row with an identity key is inserted at once, after all that were
			// waiting.
			number(session, event.getPersister(), event.getEntity(), event.getId() != null);
			copyToState(event.getPersister(), event.getEntity(), event.getState());
		}
		return false;
	}

	/** An update in the flush that inserts the row was planned before it had a number. */
	@Override
	public boolean onPreUpdate(PreUpdateEvent event) {
		copyToState(event.getPersister(), event.getEntity(), event.getState());
		return false;
	}

	@Override
	public boolean onPreUpsert(PreUpsertEvent event) {
		for (NumberedAttribute attribute : attributesOf(event.getPersister())) {
			if (!StringUtils.hasText(attribute.valueIn(event.getEntity()))) {
				throw new IllegalArgumentException(attribute + " is not set, and an upsert does not tell whether its "
						+ "row is new. Insert a new document instead.");
			}
		}
		return false;
	}

	private void copyToState(EntityPersister persister, Object entity, @Nullable Object[] state) {
		for (NumberedAttribute attribute : attributesOf(persister)) {
			String number = attribute.valueIn(entity);
			if (number != null) {
				state[indexOf(persister, attribute)] = number;
			}
		}
	}

	/**
	 * Numbers an entity, and perhaps all that wait to be inserted, unless that is done.
	 */
	void number(SharedSessionContractImplementor session, EntityPersister persister, Object entity, boolean andOthers) {
		NumberedAttribute first = attributesOf(persister).get(0);
		InTransaction transaction = transactionOf(session, first.series());
		// A stateless session may insert one object again, with its number cleared.
		if (transaction.seen.contains(entity) && StringUtils.hasText(first.valueIn(entity))) {
			return;
		}
		transaction.seen.remove(entity);
		Filling filling = numberingOf(persister).filling(first, transaction);
		if (andOthers) {
			for (Map.Entry<Object, EntityEntry> each : session.getPersistenceContextInternal()
				.reentrantSafeEntityEntries()) {
				EntityEntry entry = each.getValue();
				boolean waits = entry.getStatus() == Status.MANAGED || entry.getStatus() == Status.READ_ONLY;
				if (waits && !entry.isExistsInDatabase() && !attributesOf(entry.getPersister()).isEmpty()
						&& transaction.seen.add(each.getKey())) {
					add(filling, session, entry.getPersister(), each.getKey());
				}
			}
		}
		if (transaction.seen.add(entity)) {
			add(filling, session, persister, entity);
		}
		try {
			session.doWork(filling::takeUntranslated);
		}
		catch (SeriesException ex) {
			// At a commit, Spring translates only Hibernate's own exceptions.
			throw ex.isConflict() ? new LockAcquisitionException(ex.getMessage(), ex.sqlException())
					: new JDBCException(ex.getMessage(), ex.sqlException());
		}
	}

	private void add(Filling filling, SharedSessionContractImplementor session, EntityPersister persister,
			Object entity) {
		numberingOf(persister);
		for (NumberedAttribute attribute : attributesOf(persister)) {
			int index = indexOf(persister, attribute);
			filling.add(attribute, entity, scopeOf(session, attribute, entity),
					(number) -> persister.setValue(entity, index, number));
		}
	}

	private static @Nullable Object scopeOf(SharedSessionContractImplementor session, NumberedAttribute attribute,
			Object entity) {
		Object scope = attribute.scopeIn(entity);
		if (scope == null) {
			// Hibernate sets it only after the number has been taken.
			return attribute.isScopedByTenantId() ? session.getTenantIdentifierValue() : null;
		}
		return attribute.isScopedByReference() ? session.getFactory().getPersistenceUnitUtil().getIdentifier(scope)
				: scope;
	}

	/** An insert may come before start-up has looked at the columns. */
	private Numbering numberingOf(EntityPersister persister) {
		Numbering known = this.declared.get(persister.getEntityName());
		if (known != null) {
			return known;
		}
		if (!(persister.getFactory()
			.getProperties()
			.get(HibernateKeyGenerator.BEAN_FACTORY) instanceof BeanFactory beans)) {
			throw attributesOf(persister).get(0)
				.refusal("belongs to an EntityManagerFactory that Firn's auto-configuration has not seen.",
						"Make that factory a bean.");
		}
		Numbering numbering = beans.getBean(Numbering.class);
		attributesOf(persister).forEach((it) -> numbering.declare(it, EntitySurvey.columnOf(persister, it)));
		this.declared.put(persister.getEntityName(), numbering);
		return numbering;
	}

	private InTransaction transactionOf(SharedSessionContractImplementor session, String series) {
		InTransaction transaction = this.open.get(session);
		if (transaction == null) {
			if (!session.isTransactionInProgress()) {
				throw SpringTransactions.noTransaction(series);
			}
			SpringTransactions.refuseReadOnly(series);
			transaction = new InTransaction(session);
			// Hibernate may not call back once its connection is lost, and Spring does
			// not know of a transaction that was begun by hand.
			session.getTransactionCoordinator()
				.getLocalSynchronizations()
				.registerSynchronization(transaction.callback());
			if (TransactionSynchronizationManager.isSynchronizationActive()
					&& TransactionSynchronizationManager.isActualTransactionActive()) {
				TransactionSynchronizationManager.registerSynchronization(transaction);
			}
			this.open.put(session, transaction);
		}
		return transaction;
	}

	private List<NumberedAttribute> attributesOf(EntityPersister persister) {
		return this.numbered.getOrDefault(persister.getEntityName(), List.of());
	}

	private static int indexOf(EntityPersister persister, NumberedAttribute attribute) {
		return Arrays.asList(persister.getPropertyNames()).indexOf(attribute.name());
	}

	/** What one session has numbered since its transaction began. */
	private final class InTransaction extends GivenNumbers {

		private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());

		private final WeakReference<Object> session;

		InTransaction(Object session) {
			this.session = new WeakReference<>(session);
		}

		@Override
		public void savepointRollback(Object savepoint) {
			super.savepointRollback(savepoint);
			this.seen.clear();
		}

		@Override
		public void afterCompletion(int status) {
			FlushListener.this.open.remove(this.session.get(), this);
			super.afterCompletion(status);
		}

		Synchronization callback() {
			return new Synchronization() {
				@Override
				public void beforeCompletion() {
				}

				@Override
				public void afterCompletion(int status) {
					InTransaction.this.afterCompletion((status == jakarta.transaction.Status.STATUS_COMMITTED)
							? STATUS_COMMITTED : STATUS_UNKNOWN);
				}
			};
		}

	}

}
