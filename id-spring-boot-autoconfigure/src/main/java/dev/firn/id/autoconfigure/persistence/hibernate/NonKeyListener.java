package dev.firn.id.autoconfigure.persistence.hibernate;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

import dev.firn.id.autoconfigure.persistence.GeneratedAttribute;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.event.service.spi.EventListenerRegistry;
import org.hibernate.event.spi.EventType;
import org.hibernate.event.spi.PreInsertEvent;
import org.hibernate.event.spi.PreInsertEventListener;
import org.hibernate.event.spi.PreUpdateEvent;
import org.hibernate.event.spi.PreUpdateEventListener;
import org.hibernate.event.spi.PreUpsertEvent;
import org.hibernate.event.spi.PreUpsertEventListener;
import org.hibernate.persister.entity.EntityPersister;

/**
 * Fills the generated columns that are not keys, ahead of Bean Validation. Hibernate
 * calls a generator only after that, and in version 6 not at all for an upsert. Each
 * method returns false, which lets the statement run.
 */
final class NonKeyListener implements PreInsertEventListener, PreUpsertEventListener, PreUpdateEventListener {

	private final Map<String, List<NonKeyColumn>> columns;

	private NonKeyListener(Map<String, List<NonKeyColumn>> columns) {
		this.columns = columns;
	}

	static void register(List<MappedAttribute> attributes, SessionFactoryImplementor factory) {
		NonKeyListener listener = new NonKeyListener(attributes.stream()
			.filter((mapped) -> !mapped.isKey())
			.collect(Collectors.groupingBy((mapped) -> mapped.entity().getEntityName(),
					Collectors.mapping(NonKeyColumn::new, Collectors.toList()))));
		if (!listener.columns.isEmpty()) {
			EventListenerRegistry listeners = factory.getEventEngine().getListenerRegistry();
			listeners.getEventListenerGroup(EventType.PRE_INSERT).prependListener(listener);
			listeners.getEventListenerGroup(EventType.PRE_UPSERT).prependListener(listener);
			listeners.getEventListenerGroup(EventType.PRE_UPDATE).prependListener(listener);
		}
	}

	@Override
	public boolean onPreInsert(PreInsertEvent event) {
		EntityPersister persister = event.getPersister();
		for (NonKeyColumn column : columnsOf(persister)) {
			Object id = column.values().next(persister.getFactory(), column.inEntity(persister, event.getEntity()));
			column.set(persister, event.getEntity(), event.getState(), id);
		}
		return false;
	}

	/** The row may exist, so a value that is set is no mistake. */
	@Override
	public boolean onPreUpsert(PreUpsertEvent event) {
		EntityPersister persister = event.getPersister();
		for (NonKeyColumn column : columnsOf(persister)) {
			Object id = column.values().fill(persister.getFactory(), column.inEntity(persister, event.getEntity()));
			column.set(persister, event.getEntity(), event.getState(), id);
		}
		return false;
	}

	/**
	 * An update in the flush that inserts the row was planned while the column was unset.
	 */
	@Override
	public boolean onPreUpdate(PreUpdateEvent event) {
		EntityPersister persister = event.getPersister();
		for (NonKeyColumn column : columnsOf(persister)) {
			if (!GeneratedAttribute.isSet(column.inState(persister, event.getState()))) {
				Object id = column.inEntity(persister, event.getEntity());
				if (id != null && GeneratedAttribute.isSet(id)) {
					column.set(persister, event.getEntity(), event.getState(), id);
				}
			}
		}
		return false;
	}

	private List<NonKeyColumn> columnsOf(EntityPersister persister) {
		return this.columns.getOrDefault(persister.getEntityName(), List.of());
	}

}
