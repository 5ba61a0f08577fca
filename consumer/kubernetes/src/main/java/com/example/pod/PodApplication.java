package com.example.pod;

import org.springframework.boot.autoconfigure.SpringBootApplication;

@SpringBootApplication
public class PodApplication {

}
