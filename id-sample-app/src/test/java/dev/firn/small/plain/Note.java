package dev.firn.small.plain;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import org.jspecify.annotations.Nullable;

@Entity
class Note {

	@Id
	@GeneratedValue
	@Nullable Long id;

	String text = "";

}
