package dev.firn.id.autoconfigure.form;

import java.util.Objects;
import java.util.Optional;

import dev.firn.id.TypedId;
import dev.firn.id.autoconfigure.internal.form.IdForms;

import org.springframework.data.repository.Repository;
import org.springframework.data.repository.core.RepositoryInformation;
import org.springframework.data.repository.support.DefaultRepositoryInvokerFactory;
import org.springframework.data.repository.support.Repositories;
import org.springframework.data.repository.support.RepositoryInvokerFactory;
import org.springframework.data.rest.core.config.RepositoryRestConfiguration;

/**
 * Puts a typed key's outside form in Data REST's links, which would otherwise hold its
 * {@code toString}.
 */
final class RestTypedKeys {

	private final IdForms forms;

	private final Repositories repositories;

	private final RepositoryInvokerFactory invokers;

	RestTypedKeys(IdForms forms, Repositories repositories) {
		this.forms = forms;
		this.repositories = repositories;
		this.invokers = new DefaultRepositoryInvokerFactory(repositories);
	}

	@SuppressWarnings("unchecked")
	RepositoryRestConfiguration addTo(RepositoryRestConfiguration configuration) {
		for (Class<?> entity : this.repositories) {
			RepositoryInformation repository = this.repositories.getRequiredRepositoryInformation(entity);
			if (IdForms.isTyped(repository.getIdType())
					&& Repository.class.isAssignableFrom(repository.getRepositoryInterface())) {
				configuration.withEntityLookup()
					.<Object, Object, Repository<Object, ?>>forRepository(
							(Class<Repository<Object, ?>>) repository.getRepositoryInterface(),
							(instance) -> keyOf(entity, instance), (unused, key) -> find(repository, key));
			}
		}
		return configuration;
	}

	private String keyOf(Class<?> entity, Object instance) {
		return this.forms
			.print((TypedId) Objects.requireNonNull(this.repositories.getEntityInformationFor(entity).getId(instance)));
	}

	private Optional<Object> find(RepositoryInformation repository, Object key) {
		return this.invokers.getInvokerFor(repository.getDomainType())
			.invokeFindById((key instanceof String text) ? this.forms.parse(repository.getIdType(), text) : key);
	}

}
